// Takes a local out of its box if it is assigned only before any closure captures it, as a
// parameter with a default is. Each closure then has a copy, whose type is that of the last value.
#pragma once

#include "compiler/ir/ir.h"

namespace cw::opt {

// It relies on the order of blocks that lowering gives, and on one kNewBox for each box.
void remove_settled_boxes(ir::Program& program);

}  // namespace cw::opt
