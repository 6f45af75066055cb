// Inlines small functions where that lets a later pass do more than the C++ compiler could. It may
// leave a loop with no calls, so that the loop needs no polls; give `...` a known length; let an
// object be unboxed; or show that it has a metatable from the start. A small recursive function is
// inlined into itself, once. Each copy also gets types and constructors of its own, which tells
// apart the classes that one function makes. Other calls are left to the C++ compiler. In a large
// cart not every loop can have its calls inlined, so the hottest (heat.h) come first.
#pragma once

#include "compiler/ir/ir.h"

namespace cw::opt {

void inline_calls(ir::Program& program);

}  // namespace cw::opt
