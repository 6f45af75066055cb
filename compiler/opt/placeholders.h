// Finds each global's "placeholder": a constant that the main chunk stores before anything else can
// have been stored there. Examples are the builtin `t` in a cart that has a `t` of its own, and the
// nil of `player=nil` ahead of `_init`. It needs inference's call graph.
#pragma once

#include <cstdint>
#include <map>

#include "compiler/ir/ir.h"

namespace cw::opt {

// The store, for each global that has one.
std::map<uint32_t, ir::Instruction*> find_placeholders(ir::Program& program);

}  // namespace cw::opt
