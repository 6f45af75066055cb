// What inference can tell the warnings, from one run over the cart as it is written.
//
// No pass has changed this program, so each instruction is one operation that the author wrote.
// Its site has an offset into the source, unless it is in the hidden main loop.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "compiler/cart/source.h"
#include "compiler/ir/ir.h"
#include "compiler/syntax/ast.h"

namespace cw::check {

class Types {
 public:
  Types(const syntax::Chunk& chunk, const cart::Source& source);

  // Empty unless inference gave up, in which case the program's operands may be anything.
  const std::string& why_unknown() const { return why_unknown_; }
  const ir::Program& program() const { return program_; }

  // Whether code that runs reads a field of this name, and none of those reads can find a value.
  bool is_always_nil(std::string_view field) const;

  bool may_run(const syntax::Function& function) const;

 private:
  ir::Program program_;
  std::string why_unknown_;
  std::unordered_map<std::string, ir::Kinds> read_from_field_;
  std::unordered_set<uint32_t> never_called_;  // The offset of each such function.
};

}  // namespace cw::check
