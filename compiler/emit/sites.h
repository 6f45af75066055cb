// Numbers the sites, which are the places that errors and tracebacks name, and writes the table of
// them.
//
// Each function has sites of its own. They count up from 1 through the cart, unless a function is
// given a number to start from.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "compiler/ir/ir.h"

namespace cw::emit {

class Sites {
 public:
  explicit Sites(const ir::Program& program) : program_(program) {}

  void begin_function(std::optional<uint32_t> first_number);
  // The number of the first of `count` consecutive sites.
  uint32_t number(ir::SiteId site, size_t count = 1);

  // The arrays `texts` and `sites`.
  std::string definitions() const;

 private:
  struct Numbered {
    ir::SiteId site;
    uint32_t inlined_at;
  };

  const ir::Program& program_;
  std::map<uint32_t, Numbered> all_ = {{0, {0, 0}}};
  std::map<ir::SiteId, uint32_t> in_function_;
  uint32_t next_ = 1;
};

}  // namespace cw::emit
