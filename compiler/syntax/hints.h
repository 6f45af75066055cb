// Guesses at what was meant by code that does not parse. They never change what is accepted.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/syntax/lexer.h"

namespace cw::syntax {

// For a spelling from another language at `offset`, such as `&&`. Empty if there is none.
std::string_view spelling_hint(std::string_view code, uint32_t offset);

// A missing `end` is only noticed far below, because each block takes the `end` of the one around
// it. This finds the first block that did so: its `end` is indented less than its start.
class EndTracker {
 public:
  // `lexer` is at the start of the code.
  explicit EndTracker(const Lexer& lexer) : lexer_(lexer) {}

  void note_end(uint32_t block, const Token& end);
  void note_else_if(uint32_t block, uint32_t else_if) { else_ifs_.push_back({block, else_if}); }

  // For a block that is still open at `stop`. Empty if the layout gives no clue.
  std::string hint(uint32_t block, uint32_t stop) const;

 private:
  struct ElseIf {
    uint32_t block;
    uint32_t offset;
  };

  size_t indentation(uint32_t offset) const;
  std::optional<uint32_t> first_token_outside(uint32_t block, uint32_t stop) const;
  std::string line_of(uint32_t offset) const;

  Lexer lexer_;
  // A block is known by the offset of its keyword.
  std::vector<uint32_t> closed_further_left_;
  std::vector<ElseIf> else_ifs_;
};

}  // namespace cw::syntax
