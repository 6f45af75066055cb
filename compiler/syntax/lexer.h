// Splits P8SCII code into tokens, one at a time, and counts them as the console does.
//
// A Lexer is cheap to copy, and a copy is how the parser looks further ahead.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "compiler/cart/source.h"
#include "compiler/syntax/token.h"

namespace cw::syntax {

class Lexer {
 public:
  Lexer(const cart::Source& source, LongBrackets long_brackets)
      : source_(&source), text_(source.text()), long_brackets_(long_brackets) {}

  // Gives kEndOfCode for ever at the end. Throws cart::CartError.
  Token next();

  // Of the tokens given so far.
  size_t token_count() const { return token_count_; }
  LongBrackets long_brackets() const { return long_brackets_; }
  const cart::Source& source() const { return *source_; }

 private:
  // Zero past the end.
  char peek(size_t ahead = 0) const;
  bool at_end() const { return offset_ >= text_.size(); }
  bool at(std::string_view text) const { return text_.substr(offset_).starts_with(text); }
  bool at_newline() const { return peek() == '\n' || peek() == '\r'; }
  [[noreturn]] void fail(size_t offset, std::string_view message) const;

  void skip_newline();
  void skip_spaces();
  void skip_spaces_and_comments();

  void read_word(Token& token);
  void read_sign(Token& token);
  Fixed read_numeral();
  std::string read_quoted_string();
  void read_escape(std::string& string);
  std::optional<size_t> long_bracket_level() const;
  std::string read_long_bracket(size_t level, size_t start, std::string_view what);

  void count(const Token& token);

  const cart::Source* source_;
  std::string_view text_;
  LongBrackets long_brackets_;
  size_t offset_ = 0;
  uint32_t line_ = 0;
  size_t token_count_ = 0;
  bool sign_joins_numeral_ = true;  // Whether a `-` or `~` here would be counted with its numeral.
};

}  // namespace cw::syntax
