// Tells a table how many items a numeric `for` is about to give it, by `t[i]=v` or `add(t,v)`, so
// that its array grows once and not by doubling.
//
// It takes only a loop that is sure to store that many, so no room is made that Lua would not make.
#pragma once

#include "compiler/ir/ir.h"

namespace cw::opt {

void announce_filling_loops(ir::Program& program);

}  // namespace cw::opt
