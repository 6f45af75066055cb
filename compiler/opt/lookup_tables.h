// Finds the tables whose length and order the cart never observes. They need not divide their keys
// between array and hash part as Lua does, so the runtime may give them a sparse array.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/opt/abstract_heap.h"

namespace cw::opt {

void find_lookup_tables(ir::Program& program, AbstractHeap& heap);

}  // namespace cw::opt
