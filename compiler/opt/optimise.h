// The optimiser: all that -O2 adds to -O0.
#pragma once

#include "compiler/ir/ir.h"

namespace cw::opt {

void optimise(ir::Program& program);

}  // namespace cw::opt
