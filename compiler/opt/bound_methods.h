// Sees through methods that are closures over their own object:
//
//     function obj.left() return obj.x end
//
// If such a function is never stored in any table but the one that it has captured, then an inlined
// `o.left()` need not read the closure to find `obj`: it is `o`.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/opt/abstract_heap.h"

namespace cw::opt {

void use_bound_methods(ir::Program& program, AbstractHeap& heap);

}  // namespace cw::opt
