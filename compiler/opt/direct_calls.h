// Marks each call that can reach only one function, and gives each function its C++ interface:
// whether anything needs its generic entry, and the types of its results if their number is fixed.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/opt/abstract_heap.h"

namespace cw::opt {

void make_calls_direct(ir::Program& program, AbstractHeap& heap);

}  // namespace cw::opt
