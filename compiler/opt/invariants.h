// Moves a look-up out of a loop that cannot change its result, such as the `grid[y]` of
// `grid[y][x]`. The C++ compiler cannot, since to it any store or poll may change any table.
// Divisions and sines go too, as in `sin(t/speed)`.
//
// A moved read is made even if the loop would not have reached it, so it must not raise. One whose
// operand may be no table becomes "tentative", and the check stays where it was.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/opt/abstract_heap.h"

namespace cw::opt {

void hoist_invariant_reads(ir::Program& program, AbstractHeap& heap);

}  // namespace cw::opt
