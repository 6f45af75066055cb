// Finds the set-up code, which is the functions that run at most once: the main chunk, and any
// function whose only call is in set-up code and outside a loop. Those with no loop are compiled
// for size, which keeps a cart's big constructors and its `_init` from slowing the build. In a
// large cart, so are the functions that seem to run seldom (heat.h).
#pragma once

#include "compiler/ir/ir.h"

namespace cw::opt {

void find_set_up_code(ir::Program& program);

}  // namespace cw::opt
