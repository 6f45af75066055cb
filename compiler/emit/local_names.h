// Names a function's variables. No name hides another, and the cart's own names come first: a
// temporary never takes one that a local of the function has.
#pragma once

#include "compiler/emit/statement.h"

namespace cw::emit {

// The parameters are named first, in order, and so get the names that their Signature gives them.
void name_variables(Statements& body, Variables& variables);

}  // namespace cw::emit
