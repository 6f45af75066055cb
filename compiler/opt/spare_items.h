// Finds each `{}` that its own function goes on to fill with items. Its table is made with room for
// the first few, which saves a second allocation and a slow path for each of them.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/opt/abstract_heap.h"

namespace cw::opt {

void leave_room_for_items(ir::Program& program, AbstractHeap& heap);

}  // namespace cw::opt
