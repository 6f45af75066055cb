// A cart's Lua as C++ comments: each statement with its line, and the cart's own comments with the
// statement that they stand beside or above.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "compiler/cart/source.h"
#include "compiler/syntax/ast.h"

namespace cw::emit {

// One line of C++, which starts with "//". No bytes in the cart can make it run on to the next
// line.
using Comment = std::string;

// A statement, or an `elseif` or `until` clause. It stops short of any statements inside it.
struct Quote {
  size_t function;  // Into Quotes::functions.
  std::vector<Comment> lines = {};
};

struct QuotedFunction {
  std::vector<Comment> heading = {};
  std::vector<size_t> quotes = {};  // Its own, in order.
};

struct Quotes {
  Quotes(const syntax::Chunk& chunk, const cart::Source& source);

  // The quote whose text holds an offset into the source.
  size_t quote_at(uint32_t offset) const;

  std::vector<Quote> quotes;
  std::vector<QuotedFunction> functions;   // The first is the main chunk.
  std::map<uint32_t, size_t> quote_from;   // By the offset where each stretch of it starts.
  std::map<uint32_t, size_t> function_at;  // By the offset of its `function`.
};

}  // namespace cw::emit
