// Puts the value of each temporary that is read once in the place where it is read.
//
// That moves its evaluation later, past the statements in between and among the other operands of
// its reader. C++ leaves the order of most operands open, so it is done only where no order could
// differ from the first one in any way that a cart can see.
#pragma once

#include "compiler/emit/statement.h"

namespace cw::emit {

// An expression is made no larger than this many nodes, for the sake of the reader.
inline constexpr size_t kLargestExpression = 48;

// Sets `writes` and `reads`, which the later stages keep up to date.
void count_mentions(const Nodes& nodes, Variables& variables);

// It also drops assignments to variables that nothing reads, and adds up charges that now stand
// side by side.
void fold_temporaries(Statements& statements, Variables& variables);

}  // namespace cw::emit
