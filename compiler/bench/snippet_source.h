// The program that times snippets.
//
// After the cart's top level and its `_init`, it runs batches. A batch is the set-up, and then one
// frame that holds nothing but a loop over a snippet. Each is matched by a batch of the same loop
// with nothing in it, and the difference between the two frames is the snippet's cost.
//
// All of it is at the top level, so a snippet costs what it does in a plain loop after the set-up.
// A batch's frame leaves two words in GPIO: the snippet's number, from 1, or 0 for the empty loop;
// and the number of times that it went round.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/cart/source.h"

namespace cw::bench {

// Time round the loop would otherwise hide a quick snippet's own.
inline constexpr int kPassesInLoop = 16;
// The first word in GPIO, from the end of the set-up until the loop is done.
inline constexpr uint16_t kReadyMark = 0x7fff;
// The name of a local that is declared before each pass.
inline constexpr std::string_view kFenceName = "__fence";

struct Snippet {
  std::string code;  // As it was given.
  cart::Source source;
  size_t tokens = 0;

  const std::string& file() const { return source.files().front(); }
};

// `name` stands for its file in messages. Throws cart::CartError if it is not a block of Lua.
Snippet read_snippet(const std::string& code, const std::string& name);

struct SnippetJob {
  Snippet setup;
  std::vector<Snippet> snippets;
  int rounds = 1;  // In each, every snippet has its pair of batches.
};

cart::Source snippet_source(const cart::Source& cart, const SnippetJob& job);

}  // namespace cw::bench
