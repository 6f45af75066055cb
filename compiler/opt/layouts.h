// Chooses which slot each constructor gives each field, and turns field accesses into accesses by
// slot.
//
// A table is created with slots for the fields that it will be given later, so it need not grow.
// Tables that can reach the same access get that field in the same slot, unless that leaves too
// many gaps. An access whose tables disagree still looks the slot up in the shape.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/opt/abstract_heap.h"

namespace cw::opt {

void lay_out_tables(ir::Program& program, AbstractHeap& heap);

}  // namespace cw::opt
