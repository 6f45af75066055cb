// Finds the fields that `o={} o.x=...` gives a table before anything could look for them. Inference
// then treats them as it does a constructor's own: they are nil only if nil is stored. A
// metatable that is set that early is treated in the same way.
#pragma once

#include "compiler/ir/ir.h"

namespace cw::opt {

void find_early_fields(ir::Program& program);

}  // namespace cw::opt
