// The tree as text, for `--dump ast` and for tests: statements one to a line, expressions in prefix
// form. Locals are numbered (`x#2`) where a name is declared more than once, and free names are
// marked `$`. The hidden suffix is left out.
#pragma once

#include <string>

#include "compiler/syntax/ast.h"

namespace cw::syntax {

// In UTF-8.
std::string print(const Chunk& chunk);

}  // namespace cw::syntax
