// Points each goto at its label, and checks gotos and breaks by Lua 5.2's rules.
#pragma once

#include "compiler/cart/source.h"
#include "compiler/syntax/ast.h"

namespace cw::syntax {

struct JumpSummary {
  // Some goto reaches a label at the very end of the body by passing one of the body's own locals.
  bool skips_to_end_past_local = false;
};

// Works on one function's body, leaving nested functions alone. Throws cart::CartError.
JumpSummary link_jumps(Block& body, const cart::Source& source);

}  // namespace cw::syntax
