// Reads a variable or a table once, where the cart reads it again with no write between, and takes
// a value that has just been stored from its register.
//
// The C++ compiler does that only for a plain load, and not for a look-up that has a slow path. The
// value then also keeps what a check or a store has shown of its type, so it is checked only once.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/opt/abstract_heap.h"

namespace cw::opt {

void remove_repeated_reads(ir::Program& program, AbstractHeap& heap);

}  // namespace cw::opt
