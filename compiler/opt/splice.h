// Replaces a call by a copy of the callee's body.
//
// The copy keeps its charges and polls, so console time is unchanged. Its sites record the call
// that they were inlined at, so tracebacks are unchanged too.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/opt/rewriter.h"

namespace cw::opt {

// The call must have no open list and no other possible callee. The callee must not bounce (see
// tail_calls.h).
void splice(ir::Program& program, Rewriter& caller, const ir::Instruction& call,
            const ir::Function& callee);

}  // namespace cw::opt
