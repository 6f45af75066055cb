#include "compiler/syntax/token.h"

#include <array>
#include <utility>

namespace cw::syntax {
namespace {

using enum TokenKind;
using Op = BinaryOperator;

constexpr std::array<Spelling, 22> kKeywords = {{
    {"and", kOperator, Op::kAnd},
    {"or", kOperator, Op::kOr},
    {"break", kBreak},
    {"do", kDo},
    {"else", kElse},
    {"elseif", kElseif},
    {"end", kEnd},
    {"false", kFalse},
    {"for", kFor},
    {"function", kFunction},
    {"goto", kGoto},
    {"if", kIf},
    {"in", kIn},
    {"local", kLocal},
    {"nil", kNil},
    {"not", kNot},
    {"repeat", kRepeat},
    {"return", kReturn},
    {"then", kThen},
    {"true", kTrue},
    {"until", kUntil},
    {"while", kWhile},
}};

// Where an operator has two spellings, the usual one is first.
constexpr auto kSigns = std::to_array<Spelling>({
    {"+", kOperator, Op::kAdd},
    {"-", kOperator, Op::kSubtract},
    {"*", kOperator, Op::kMultiply},
    {"/", kOperator, Op::kDivide},
    {"\\", kOperator, Op::kFloorDivide},
    {"%", kOperator, Op::kModulo},
    {"^", kOperator, Op::kPower},
    {"&", kOperator, Op::kBitAnd},
    {"|", kOperator, Op::kBitOr},
    {"^^", kOperator, Op::kBitXor},
    {"~", kOperator, Op::kBitXor},
    {"<<", kOperator, Op::kShiftLeft},
    {">>", kOperator, Op::kShiftRight},
    {">>>", kOperator, Op::kShiftRightLogical},
    {"<<>", kOperator, Op::kRotateLeft},
    {">><", kOperator, Op::kRotateRight},
    {"..", kOperator, Op::kConcat},
    {"==", kOperator, Op::kEqual},
    {"~=", kOperator, Op::kNotEqual},
    {"!=", kOperator, Op::kNotEqual},
    {"<", kOperator, Op::kLess},
    {"<=", kOperator, Op::kLessEqual},
    {">", kOperator, Op::kGreater},
    {">=", kOperator, Op::kGreaterEqual},
    {"+=", kCompoundAssignment, Op::kAdd},
    {"-=", kCompoundAssignment, Op::kSubtract},
    {"*=", kCompoundAssignment, Op::kMultiply},
    {"/=", kCompoundAssignment, Op::kDivide},
    {"\\=", kCompoundAssignment, Op::kFloorDivide},
    {"%=", kCompoundAssignment, Op::kModulo},
    {"^=", kCompoundAssignment, Op::kPower},
    {"&=", kCompoundAssignment, Op::kBitAnd},
    {"|=", kCompoundAssignment, Op::kBitOr},
    {"^^=", kCompoundAssignment, Op::kBitXor},
    {"<<=", kCompoundAssignment, Op::kShiftLeft},
    {">>=", kCompoundAssignment, Op::kShiftRight},
    {">>>=", kCompoundAssignment, Op::kShiftRightLogical},
    {"<<>=", kCompoundAssignment, Op::kRotateLeft},
    {">><=", kCompoundAssignment, Op::kRotateRight},
    {"..=", kCompoundAssignment, Op::kConcat},
    {"=", kAssign},
    {"@", kAt},
    {":", kColon},
    {",", kComma},
    {"$", kDollar},
    {".", kDot},
    {"::", kDoubleColon},
    {"...", kEllipsis},
    {"#", kHash},
    {"?", kQuestion},
    {";", kSemicolon},
    {"{", kLeftBrace},
    {"[", kLeftBracket},
    {"(", kLeftParen},
    {"}", kRightBrace},
    {"]", kRightBracket},
    {")", kRightParen},
});

constexpr auto kUnaryOperators = std::to_array<std::pair<std::string_view, UnaryOperator>>({
    {"-", UnaryOperator::kNegate},
    {"not", UnaryOperator::kNot},
    {"#", UnaryOperator::kLength},
    {"~", UnaryOperator::kBitNot},
    {"@", UnaryOperator::kPeek},
    {"%", UnaryOperator::kPeek2},
    {"$", UnaryOperator::kPeek4},
});

std::string_view find_text(TokenKind kind, Op op) {
  for (const Spelling& keyword : kKeywords) {
    if (keyword.kind == kind && keyword.op == op) return keyword.text;
  }
  for (const Spelling& sign : kSigns) {
    if (sign.kind == kind && sign.op == op) return sign.text;
  }
  return {};
}

}  // namespace

std::optional<Spelling> find_keyword(std::string_view word) {
  for (const Spelling& keyword : kKeywords) {
    if (keyword.text == word) return keyword;
  }
  return std::nullopt;
}

std::optional<Spelling> find_sign(std::string_view text) {
  std::optional<Spelling> longest;
  for (const Spelling& sign : kSigns) {
    if (!text.starts_with(sign.text.front()) || !text.starts_with(sign.text)) continue;
    if (!longest || sign.text.size() > longest->text.size()) longest = sign;
  }
  return longest;
}

std::string_view spelling(TokenKind kind) { return find_text(kind, Spelling{}.op); }

std::string_view spelling(BinaryOperator op) { return find_text(kOperator, op); }

std::string_view spelling(UnaryOperator op) {
  for (const auto& [text, candidate] : kUnaryOperators) {
    if (candidate == op) return text;
  }
  return {};
}

std::optional<UnaryOperator> as_unary_operator(const Token& token) {
  for (const auto& [text, op] : kUnaryOperators) {
    if (token.text == text) return op;
  }
  return std::nullopt;
}

}  // namespace cw::syntax
