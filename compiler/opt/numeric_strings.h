// Converts a constant string that a builtin would read as a number. To save a token, carts write
// `sfx"3"` for `sfx(3)`.
#pragma once

#include "compiler/ir/ir.h"

namespace cw::opt {

void convert_numeric_strings(ir::Program& program);

}  // namespace cw::opt
