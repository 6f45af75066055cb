// Removes what inference has shown never to run: functions, and the sides of branches. Then joins
// each block to a successor that nothing else enters.
#pragma once

#include "compiler/ir/ir.h"

namespace cw::opt {

void prune(ir::Program& program);

}  // namespace cw::opt
