// The words and signs of the language.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "compiler/syntax/ast.h"
#include "runtime/lua/fixed.h"

namespace cw::syntax {

enum class TokenKind : uint8_t {
  kEndOfCode,
  kName,
  kNumber,
  kString,
  kOperator,            // Any binary operator, `and` and `or` too. `-`, `~` and `%` may be unary.
  kCompoundAssignment,  // `+=` and its like.

  kBreak,
  kDo,
  kElse,
  kElseif,
  kEnd,
  kFalse,
  kFor,
  kFunction,
  kGoto,
  kIf,
  kIn,
  kLocal,
  kNil,
  kNot,
  kRepeat,
  kReturn,
  kThen,
  kTrue,
  kUntil,
  kWhile,

  kAssign,
  kAt,
  kColon,
  kComma,
  kDollar,
  kDot,
  kDoubleColon,
  kEllipsis,
  kHash,
  kQuestion,
  kSemicolon,
  kLeftBrace,
  kLeftBracket,
  kLeftParen,
  kRightBrace,
  kRightBracket,
  kRightParen,
};

struct Token {
  TokenKind kind = TokenKind::kEndOfCode;
  std::string_view text;  // As written.
  uint32_t offset = 0;
  uint32_t line = 0;         // Of its first byte. Only for comparing with other tokens.
  bool starts_line = false;  // A line ends between the token before and this one.

  BinaryOperator op = BinaryOperator::kAdd;  // Of a kOperator or kCompoundAssignment.
  Fixed number;                              // Of a kNumber.
  std::string string;                        // Of a kString, with its escapes replaced.
};

// A token that is always written the same way.
struct Spelling {
  std::string_view text;
  TokenKind kind;
  BinaryOperator op = BinaryOperator::kAdd;
};

// The reserved word `word`, if it is one.
std::optional<Spelling> find_keyword(std::string_view word);
// The longest sign that `text` starts with.
std::optional<Spelling> find_sign(std::string_view text);

// Of a keyword or sign.
std::string_view spelling(TokenKind kind);
std::string_view spelling(BinaryOperator op);
std::string_view spelling(UnaryOperator op);

// The operator that `token` is when it stands before an operand.
std::optional<UnaryOperator> as_unary_operator(const Token& token);

}  // namespace cw::syntax
