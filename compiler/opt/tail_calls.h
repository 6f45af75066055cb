// Removes most trampolines. Lowering makes every tail call "bounce": the function returns the call
// for its caller to make (runtime/lua/call.h). That is needed only in a cycle of tail calls. A self
// call becomes a jump, and a call outside any cycle a plain call, since its use of stack is
// bounded.
#pragma once

#include "compiler/ir/ir.h"

namespace cw::opt {

void resolve_tail_calls(ir::Program& program);

}  // namespace cw::opt
