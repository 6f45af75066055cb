// Removes instructions that have no effect and whose results nothing reads. The C++ compiler would
// find most, but only after it had paid to parse them, and it cannot drop an allocation.
#pragma once

#include "compiler/ir/ir.h"

namespace cw::opt {

void remove_dead_code(ir::Program& program);

}  // namespace cw::opt
