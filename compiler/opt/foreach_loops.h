// Replaces a call of `foreach` by a loop, where its argument can only be one of a few Lua
// functions. The call in the loop can then be made direct, and inlined.
#pragma once

#include "compiler/ir/ir.h"

namespace cw::opt {

void expand_foreach(ir::Program& program);

}  // namespace cw::opt
