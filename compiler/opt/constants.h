// Puts constants where they are used: those of globals and registers that are assigned in one place
// only, and the arithmetic and equalities that then fold. The charges stay as they were.
#pragma once

#include <string>

#include "compiler/ir/ir.h"

namespace cw::opt {

void propagate_constants(ir::Program& program);

// Adds the text to the program's strings, if it is not among them.
ir::Operand string_operand(ir::Program& program, const std::string& text);

}  // namespace cw::opt
