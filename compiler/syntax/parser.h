// PICO-8's dialect of Lua 5.2, from text to a resolved tree.
#pragma once

#include <string_view>

#include "compiler/cart/source.h"
#include "compiler/syntax/ast.h"

namespace cw::syntax {

// Blocks, brackets and prefix operators inside one another.
inline constexpr int kMaxNesting = 200;
// The most operators on any one path through chains such as `a+b+c` and `a.b().c`, which nest in
// the tree but not in the text. With kMaxNesting, this bounds how deep a walk of the tree recurses.
inline constexpr int kMaxChainLength = 10000;

// `suffix` is the hidden main loop: code that continues the cart's top-level block and sees its
// locals. Throws cart::CartError at the first fault.
Chunk parse(const cart::Source& source, std::string_view suffix = {});

}  // namespace cw::syntax
