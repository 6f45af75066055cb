// Makes `o[axis]` into `o.x` or `o.y`, where the key can only be one of a few names. A test of the
// key chooses among them. Each access then has a type of its own, and may have a known slot.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/opt/inference.h"

namespace cw::opt {

void choose_among_named_keys(ir::Program& program, const Inference& inference);

}  // namespace cw::opt
