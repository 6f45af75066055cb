// Gives a small counted loop a second copy with no poll, which runs when the loop's total cost is
// sure to fit before the deadline. A poll is a possible call, so without it the C++ compiler can
// keep the clock and the globals in registers, hoist checks and vectorise. The charges stay, so
// console time is the same. Where it can, the copy also makes the tests of stdlib/plain.h, those of
// its variables' types (loop_checks.h) and those of its indices (item_ranges.h) only once.
// A loop over a list that it does not change is copied too, as a counted one (list_loops.h).
#pragma once

#include "compiler/ir/ir.h"

namespace cw::opt {

void copy_loops_without_polls(ir::Program& program);

}  // namespace cw::opt
