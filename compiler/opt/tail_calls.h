// A tail call has to bounce only if it may be part of a cycle of tail calls. One from a function to
// itself becomes a jump, and one outside any cycle a plain call, which can only add so much stack.
#pragma once

#include "compiler/ir/ir.h"

namespace cw::opt {

void resolve_tail_calls(ir::Program& program);

}  // namespace cw::opt
