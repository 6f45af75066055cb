// Decides which functions check for stack room: those that may recurse, those that builtins may
// call at any depth, and enough others that no chain of unchecked frames passes
// lua::kUncheckedStack.
#pragma once

#include "compiler/ir/ir.h"

namespace cw::opt {

void place_stack_checks(ir::Program& program);

}  // namespace cw::opt
