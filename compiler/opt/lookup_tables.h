// Finds the tables whose length and order nothing ever asks for. Which of their keys are in the
// array part cannot be seen, so the runtime may keep one that has holes or starts late.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/opt/abstract_heap.h"

namespace cw::opt {

void find_lookup_tables(ir::Program& program, AbstractHeap& heap);

}  // namespace cw::opt
