// Finds the reads of globals that come after an assignment on every path, across calls, so that
// they cannot find the nil that a global starts as. It needs inference's call graph.
//
// It also drops a placeholder (placeholders.h) that is always replaced before any read, so that the
// global has only the type of its later values.
#pragma once

#include "compiler/ir/ir.h"

namespace cw::opt {

void prove_globals_initialised(ir::Program& program);

}  // namespace cw::opt
