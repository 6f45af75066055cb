// Finds locals and globals that change by `s = s .. x` or `s = sub(s, ...)`, and lets them hold
// drafts: strings that are not interned yet. No one else can see a draft, so it changes in place,
// and is hashed once rather than at each step. A use that does more than read its bytes first
// interns it.
#pragma once

#include "compiler/ir/ir.h"

namespace cw::opt {

void build_strings_in_place(ir::Program& program);

}  // namespace cw::opt
