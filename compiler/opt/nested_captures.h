// Gives a closure the variables that it would otherwise reach through another closure.
//
// Local functions that call each other capture each other. Once a callee has been inlined, its
// caller reads the callee's captures, and each such read is a chain of loads. This makes it one
// load, and drops the captures that are then unread, so the callee's closure may never be made.
//
// The same goes for a closure that is picked from a captured table, as in `handlers[op]()`, if the
// table was made along with its closures and never changes. The variables that they share with the
// caller are then its own captures, and a loop need not wait for one look-up to start the next.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/opt/abstract_heap.h"

namespace cw::opt {

void flatten_nested_captures(ir::Program& program, AbstractHeap& heap);

}  // namespace cw::opt
