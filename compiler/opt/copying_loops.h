// Does all the work of `for k,v in pairs(a) do b[k]=v end` in one step, ahead of the loop. If one
// of the loop's polls might fire, that step does nothing, and the loop runs as it is.
#pragma once

#include "compiler/ir/ir.h"

namespace cw::opt {

void copy_tables_at_once(ir::Program& program);

}  // namespace cw::opt
