#include "compiler/syntax/lexer.h"

#include <algorithm>
#include <ranges>

#include "compiler/cart/error.h"
#include "compiler/syntax/hints.h"
#include "runtime/lua/p8scii.h"

namespace cw::syntax {
namespace {

using namespace std::string_view_literals;

constexpr uint32_t kNotADigit = 16;

// The letter after a backslash, and at the same index the byte that it stands for.
constexpr std::string_view kEscapeLetters = R"(*#-|+^abtnvfr\"')";
constexpr std::string_view kEscapeBytes = "\1\2\3\4\5\6\a\b\t\n\v\f\r\\\"'";
static_assert(kEscapeLetters.size() == kEscapeBytes.size());

uint32_t digit_value(char c) {
  if (c >= '0' && c <= '9') return c - '0';
  if (c >= 'a' && c <= 'f') return c - 'a' + 10;
  if (c >= 'A' && c <= 'F') return c - 'A' + 10;
  return kNotADigit;
}

bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Every symbol and kana is a letter, and so are the two voicing marks that go with kana.
bool is_letter(char c) {
  constexpr uint8_t kDakuten = 0x1e;
  constexpr uint8_t kHandakuten = 0x1f;
  constexpr uint8_t kFirstSymbol = 0x80;
  const auto byte = static_cast<uint8_t>(c);
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || byte >= kFirstSymbol ||
         byte == kDakuten || byte == kHandakuten;
}

// Wraps the whole part and truncates the fraction. Dividing from the last digit up gives the exact
// floor however many digits there are.
Fixed numeral_value(std::string_view whole_digits, std::string_view fraction_digits,
                    uint32_t base) {
  uint32_t whole = 0;
  for (const char digit : whole_digits) {
    whole = whole * base + digit_value(digit);
  }
  uint32_t fraction = 0;
  for (const char digit : std::views::reverse(fraction_digits)) {
    fraction = (digit_value(digit) * Fixed::kOne + fraction) / base;
  }
  return Fixed::from_raw(whole << Fixed::kFractionBits | fraction);
}

bool is_free(TokenKind kind) {
  using enum TokenKind;
  switch (kind) {
    case kEndOfCode:
    case kComma:
    case kDot:
    case kColon:
    case kDoubleColon:
    case kSemicolon:
    case kRightParen:
    case kRightBracket:
    case kRightBrace:
    case kEnd:
    case kLocal:
      return true;
    default:
      return false;
  }
}

bool ends_operand(TokenKind kind) {
  using enum TokenKind;
  return kind == kName || kind == kNumber || kind == kString || kind == kRightParen ||
         kind == kRightBracket || kind == kRightBrace;
}

}  // namespace

Token Lexer::next() {
  const uint32_t previous_line = line_;
  skip_spaces_and_comments();

  Token token;
  token.offset = static_cast<uint32_t>(offset_);
  token.line = line_;
  token.starts_line = line_ != previous_line;
  if (at_end()) return token;

  if (is_letter(peek())) {
    read_word(token);
  } else if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) {
    token.kind = TokenKind::kNumber;
    token.number = read_numeral();
  } else if (peek() == '"' || peek() == '\'') {
    token.kind = TokenKind::kString;
    token.string = read_quoted_string();
  } else if (const std::optional<size_t> level = long_bracket_level()) {
    token.kind = TokenKind::kString;
    token.string = read_long_bracket(*level, offset_, "string");
  } else {
    read_sign(token);
  }
  token.text = text_.substr(token.offset, offset_ - token.offset);
  count(token);
  return token;
}

char Lexer::peek(size_t ahead) const {
  return offset_ + ahead < text_.size() ? text_[offset_ + ahead] : '\0';
}

void Lexer::fail(size_t offset, std::string_view message) const {
  throw cart::CartError(*source_, static_cast<uint32_t>(offset), message,
                        spelling_hint(text_, offset));
}

void Lexer::skip_newline() {
  offset_ += at("\r\n") || at("\n\r") ? 2 : 1;
  ++line_;
}

void Lexer::skip_spaces() {
  while (true) {
    if (at_newline()) {
      skip_newline();
    } else if (peek() == ' ' || peek() == '\t' || peek() == '\v' || peek() == '\f') {
      ++offset_;
    } else {
      return;
    }
  }
}

void Lexer::skip_spaces_and_comments() {
  for (skip_spaces(); at("--") || at("//"); skip_spaces()) {
    const size_t start = offset_;
    const bool may_be_long = at("--");
    offset_ += 2;
    if (const std::optional<size_t> level = long_bracket_level(); level && may_be_long) {
      // Line breaks in a long comment do not end a short `if`. Carts use that to spread one over
      // several lines.
      const uint32_t line = line_;
      read_long_bracket(*level, start, "comment");
      line_ = line;
    } else {
      offset_ = std::min(text_.find_first_of("\r\n", offset_), text_.size());
    }
  }
}

void Lexer::read_word(Token& token) {
  while (is_letter(peek()) || is_digit(peek())) {
    ++offset_;
  }
  token.kind = TokenKind::kName;
  if (const auto keyword = find_keyword(text_.substr(token.offset, offset_ - token.offset))) {
    token.kind = keyword->kind;
    token.op = keyword->op;
  }
}

void Lexer::read_sign(Token& token) {
  const std::optional<Spelling> sign = find_sign(text_.substr(offset_));
  if (!sign) {
    if (peek() == '\0') fail(offset_, "unexpected zero byte");
    fail(offset_, "unexpected character '" + lua::p8scii_to_utf8(text_.substr(offset_, 1)) + "'");
  }
  token.kind = sign->kind;
  token.op = sign->op;
  offset_ += sign->text.size();
}

// A numeral has no exponent and ends at the first byte that is not a digit of its base, so that
// `1e=2` and `46do` are two tokens.
Fixed Lexer::read_numeral() {
  const size_t start = offset_;
  uint32_t base = 10;
  if (at("0x") || at("0X")) base = 16;
  if (at("0b") || at("0B")) base = 2;
  if (base != 10) offset_ += 2;

  const auto read_digits = [&] {
    const size_t first = offset_;
    while (digit_value(peek()) < base) {
      ++offset_;
    }
    return text_.substr(first, offset_ - first);
  };
  const std::string_view whole = read_digits();
  if (peek() != '.') return numeral_value(whole, {}, base);
  ++offset_;
  const std::string_view fraction = read_digits();
  if (peek() == '.')
    fail(start, "malformed number (to join it to a string, put a space before '..')");
  return numeral_value(whole, fraction, base);
}

std::string Lexer::read_quoted_string() {
  const size_t start = offset_;
  const char quote = text_[offset_++];
  std::string string;
  while (peek() != quote) {
    if (at_end() || peek() == '\n') fail(start, "unclosed string");
    if (peek() == '\\' && offset_ + 1 < text_.size()) {
      read_escape(string);
    } else {
      string += text_[offset_++];
    }
  }
  ++offset_;
  return string;
}

void Lexer::read_escape(std::string& string) {
  const size_t start = offset_++;
  if (const size_t index = kEscapeLetters.find(peek()); index != std::string_view::npos) {
    string += kEscapeBytes[index];
    ++offset_;
  } else if (at_newline()) {
    string += '\n';
    skip_newline();
  } else if (peek() == 'z') {
    ++offset_;
    skip_spaces();
  } else if (peek() == 'x') {
    const uint32_t high = digit_value(peek(1));
    const uint32_t low = digit_value(peek(2));
    if (high == kNotADigit || low == kNotADigit) fail(start, "'\\x' needs two hexadecimal digits");
    string += static_cast<char>(high * 16 + low);
    offset_ += 3;
  } else if (is_digit(peek())) {
    uint32_t value = 0;
    for (int digits = 0; digits < 3 && is_digit(peek()); ++digits) {
      value = value * 10 + digit_value(text_[offset_++]);
    }
    if (value > UINT8_MAX) fail(start, "decimal escape is above 255");
    string += static_cast<char>(value);
  } else {
    fail(start, "invalid escape sequence '" + lua::p8scii_to_utf8(text_.substr(start, 2)) + "'");
  }
}

// The number of equals signs in the `[==[` that starts here, if one does.
std::optional<size_t> Lexer::long_bracket_level() const {
  if (peek() != '[') return std::nullopt;
  size_t level = 0;
  while (peek(level + 1) == '=') {
    ++level;
  }
  if (peek(level + 1) != '[') return std::nullopt;
  return level;
}

std::string Lexer::read_long_bracket(size_t level, size_t start, std::string_view what) {
  const std::string closer = "]" + std::string(level, '=') + "]";
  offset_ += closer.size();
  if (at_newline()) skip_newline();

  const bool nests = long_brackets_ == LongBrackets::kNested && level == 0;
  size_t inner_pairs = 0;
  std::string content;
  while (inner_pairs > 0 || !at(closer)) {
    if (at_end()) fail(start, "unclosed long " + std::string(what) + ": expected '" + closer + "'");
    if (at_newline()) {
      content += '\n';
      skip_newline();
    } else if (nests && (at("[[") || at("]]"))) {
      inner_pairs = at("[[") ? inner_pairs + 1 : inner_pairs - 1;
      content += text_.substr(offset_, 2);
      offset_ += 2;
    } else {
      content += text_[offset_++];
    }
  }
  offset_ += closer.size();
  return content;
}

void Lexer::count(const Token& token) {
  const bool before_numeral = is_digit(peek()) || (peek() == '.' && is_digit(peek(1)));
  const bool is_sign = token.text == "-"sv || token.text == "~"sv;
  if (!is_free(token.kind) && !(is_sign && before_numeral && sign_joins_numeral_)) ++token_count_;
  sign_joins_numeral_ = !ends_operand(token.kind) && token.text != "#"sv && token.text != ".."sv;
}

}  // namespace cw::syntax
