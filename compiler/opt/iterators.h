// Turns a generic `for` over `all`, `pairs` or `ipairs` into a loop that calls no function value.
// `all` then makes no closure either: its index and its last item live in the loop's registers.
#pragma once

#include "compiler/ir/ir.h"

namespace cw::opt {

void inline_iterators(ir::Program& program);

}  // namespace cw::opt
