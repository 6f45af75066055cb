// Finds the constant indices, as in `v[2]`, that every table which comes there was made with room
// for. An array part never shrinks, so the access needs no test and no other path.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/opt/abstract_heap.h"

namespace cw::opt {

void index_tuples_directly(ir::Program& program, AbstractHeap& heap);

}  // namespace cw::opt
