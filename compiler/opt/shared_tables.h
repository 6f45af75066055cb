// Makes a small table of constants once, as the cart starts, if its function only reads it, as in
// `rnd{8,9,10}` or `for axis in all{"x","y"}`. Nothing can keep or compare such a table, so no cart
// can tell that it is the same one each time.
#pragma once

#include "compiler/ir/ir.h"

namespace cw::opt {

void share_constant_tables(ir::Program& program);

}  // namespace cw::opt
