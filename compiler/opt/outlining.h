// Cuts a very long function into pieces, each a function that it calls. The C++ compiler takes more
// than linear time on one function, and pieces can be compiled in parallel.
//
// A piece is a run of blocks that control enters only at the top. It is given the registers that it
// reads, and returns which exit it took and the registers that it wrote. It does not show in a
// traceback, since its sites still name the original function.
#pragma once

#include "compiler/ir/ir.h"

namespace cw::opt {

void outline_long_functions(ir::Program& program);

}  // namespace cw::opt
