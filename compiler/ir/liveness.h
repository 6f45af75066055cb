// Where registers are written and read, and where their values are still wanted.
#pragma once

#include <cstdint>
#include <vector>

#include "compiler/ir/flow.h"

namespace cw::ir {

struct Usage {
  uint32_t writes = 0;  // Being a parameter is one.
  uint32_t reads = 0;

  friend bool operator==(const Usage&, const Usage&) = default;
};

// For each register.
std::vector<Usage> count_usage(const Function& function);

// For each block, the registers that may be read before they are written, ascending.
std::vector<std::vector<Register>> live_on_entry(const Function& function, const Flow& flow);

}  // namespace cw::ir
