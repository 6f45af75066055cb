// Finds locals and globals that change by `s = s .. x` or `s = sub(s, ...)`, and lets them hold
// drafts: strings that are not interned yet. Nothing else refers to a draft, so it can change in
// place, and is hashed once rather than at each step. It is interned before any use that needs more
// than its bytes.
#pragma once

#include "compiler/ir/ir.h"

namespace cw::opt {

void build_strings_in_place(ir::Program& program);

}  // namespace cw::opt
