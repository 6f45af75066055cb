// A constructor that ends in a call or `...` is lowered to an empty table, and a later store of its
// items. This makes the table in one instruction. If their number is known by now, it is then like
// any other short list.
#pragma once

#include "compiler/ir/ir.h"

namespace cw::opt {

void make_lists_at_once(ir::Program& program);

}  // namespace cw::opt
