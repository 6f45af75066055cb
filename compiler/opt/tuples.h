// Finds the accesses by a constant index, as in `v[2]`, where every possible table was created with
// an array part that long. An array part never shrinks, so the access needs no bounds check.
// If none of the tables can grow either, the item is at a fixed distance from the table itself.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/opt/abstract_heap.h"

namespace cw::opt {

void index_tuples_directly(ir::Program& program, AbstractHeap& heap);

}  // namespace cw::opt
