// Lays out a function's nodes as nested `if`, `for` and `while`, with `goto` for what does not
// nest.
//
// The nodes keep their order. A run of them becomes a statement's body only if control enters it
// nowhere but at the top, so no `goto` leads into a body from outside.
#pragma once

#include "compiler/emit/statement.h"

namespace cw::emit {

Statements structure(Nodes nodes);

}  // namespace cw::emit
