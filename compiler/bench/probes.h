#pragma once

#include "compiler/ir/ir.h"

namespace cw::bench {

// Completes a counting build with the probes for returns, calls and allocations.
void add_placeless_probes(ir::Program& program);

}  // namespace cw::bench
