// The strings in a cart that may be the names of other carts.
#pragma once

#include <set>
#include <string>

#include "compiler/syntax/ast.h"

namespace cw::cli {

// In UTF-8. Both are empty for a cart that has no way to ask for another.
struct Mentions {
  std::set<std::string> loaded;
  std::set<std::string> reloaded;
};

Mentions find_mentions(const syntax::Chunk& chunk);

}  // namespace cw::cli
