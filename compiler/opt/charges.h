// Adds together the charges in a block that nothing between them could tell apart. Lowering charges
// before every call, and many of those calls have since been inlined or found to be builtins.
#pragma once

#include "compiler/ir/ir.h"

namespace cw::opt {

void merge_charges(ir::Program& program);

}  // namespace cw::opt
