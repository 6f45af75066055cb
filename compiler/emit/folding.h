// Inlines each temporary that is read once into the expression that reads it.
//
// That moves its evaluation later, past the statements in between and among the other operands of
// its reader. C++ leaves the order of most operands open, so it is done only where the cart could
// not tell any of the possible orders from the original.
#pragma once

#include "compiler/emit/statement.h"

namespace cw::emit {

// An expression grows to no more than this many nodes, so that people can read it.
inline constexpr size_t kLargestExpression = 48;

// Sets `writes` and `reads`, which the later stages keep up to date.
void count_mentions(const Nodes& nodes, Variables& variables);

// It also drops assignments to variables that nothing reads, and adds up charges that now stand
// side by side.
void fold_temporaries(Statements& statements, Variables& variables);

}  // namespace cw::emit
