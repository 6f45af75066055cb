// Turns a large constructor that holds only constants, and tables of them, into one instruction
// and its data. The C++ compiler takes far less time over data than over code.
#pragma once

#include "compiler/ir/ir.h"

namespace cw::opt {

void make_tables_from_data(ir::Program& program);

}  // namespace cw::opt
