// Rejoins what lowering took apart: the branches of `and` and `or` become one condition, and those
// of `a and b or c` one value.
//
// Where part of a condition needs statements of its own, a bool carries the outcome past them, so
// that no condition ever needs a `goto`.
#pragma once

#include "compiler/emit/statement.h"

namespace cw::emit {

// It also drops the nodes that nothing reaches.
void join_conditions(Nodes& nodes, Variables& variables);

}  // namespace cw::emit
