// Decides which functions check for stack room: those that may recurse, long ones, and enough
// others that no chain of unchecked calls is deeper than lua::kDeepestUnchecked. Sizes play no
// part, since the runtime measures those (runtime/lua/stack.h).
#pragma once

#include "compiler/ir/ir.h"

namespace cw::opt {

void place_stack_checks(ir::Program& program);

}  // namespace cw::opt
