// Chooses each constructor's layout, and turns field accesses into accesses by slot.
//
// A table is born with slots for the fields that it will be given later, so it need not grow.
// Tables that meet at an access get that field in the same slot, as far as that leaves few gaps. An
// access whose tables do not agree goes through their shapes, as it would have anyway.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/opt/abstract_heap.h"

namespace cw::opt {

void lay_out_tables(ir::Program& program, AbstractHeap& heap);

}  // namespace cw::opt
