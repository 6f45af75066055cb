// Finds the functions that run at most once: the main chunk, and whatever only such a function
// calls, from one place and outside any loop. Outside their own loops they are compiled for size,
// which is what keeps a cart's big constructors and its `_init` from slowing the build.
#pragma once

#include "compiler/ir/ir.h"

namespace cw::opt {

void find_set_up_code(ir::Program& program);

}  // namespace cw::opt
