// Declares each variable in the innermost list of statements that holds all its mentions: at its
// first assignment if it can, or else just before.
//
// A variable that only a loop's body mentions cannot carry a value from one iteration to the next,
// because the IR writes every register before it reads it.
#pragma once

#include "compiler/emit/statement.h"

namespace cw::emit {

void declare_variables(Statements& body, Variables& variables);

}  // namespace cw::emit
