// Speculates on callees. Where a call, or an operator's metamethod, can reach only a few functions,
// this tests for each and calls it on a path of its own. The next inference sees one callee there,
// so the call becomes direct and can be inlined. The original instruction stays as the fallback.
// A call of a table becomes one of its `__call`, which is then treated in the same way.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/opt/abstract_heap.h"

namespace cw::opt {

void guard_likely_callees(ir::Program& program, AbstractHeap& heap);

}  // namespace cw::opt
