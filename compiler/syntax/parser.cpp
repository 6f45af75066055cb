#include "compiler/syntax/parser.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <string>
#include <utility>

#include "compiler/cart/error.h"
#include "compiler/syntax/grammar.h"
#include "compiler/syntax/jumps.h"
#include "runtime/lua/p8scii.h"

namespace cw::syntax {
namespace {

constexpr size_t kLongestQuotedToken = 32;

std::string quoted(TokenKind kind) { return "'" + std::string(spelling(kind)) + "'"; }

Chunk parse_with(const Lexer& lexer, std::string_view suffix) {
  Chunk chunk;
  chunk.main = std::make_unique<Function>();
  chunk.main->is_vararg = true;
  chunk.long_brackets = lexer.long_brackets();
  Parser(chunk, lexer).parse_chunk(cart::Source("(main loop)", suffix));
  return chunk;
}

// For an old cart that today's console would refuse.
std::optional<Chunk> parse_as_old_cart(const cart::Source& source, std::string_view suffix) {
  constexpr int kLastVersionWithNestedBrackets = 41;
  if (source.version() == 0 || source.version() > kLastVersionWithNestedBrackets) return {};
  try {
    return parse_with(Lexer(source, LongBrackets::kNested), suffix);
  } catch (const cart::CartError&) {
    return {};
  }
}

}  // namespace

Chunk parse(const cart::Source& source, std::string_view suffix) {
  try {
    return parse_with(Lexer(source, LongBrackets::kFlat), suffix);
  } catch (const cart::CartError&) {
    if (std::optional<Chunk> chunk = parse_as_old_cart(source, suffix)) return std::move(*chunk);
    throw;
  }
}

Parser::Parser(Chunk& chunk, const Lexer& lexer)
    : chunk_(chunk), scopes_(chunk), lexer_(lexer), ends_(lexer) {}

void Parser::parse_chunk(const cart::Source& suffix) {
  Block& body = chunk_.main->body;
  scopes_.open();
  body = top_level();
  chunk_.main->end_position = position();
  chunk_.token_count = lexer_.token_count();

  // The suffix must not see a local whose declaration may have been jumped over.
  if (link_jumps(body, lexer_.source()).skips_to_end_past_local) {
    scopes_.close();
    Statement enclosed{body.front().position, Do{std::exchange(body, {})}};
    body.push_back(std::move(enclosed));
  }

  lexer_ = Lexer(suffix, LongBrackets::kFlat);
  hidden_ = true;
  Block rest = top_level();
  link_jumps(rest, suffix);
  std::ranges::move(rest, std::back_inserter(body));
}

Block Parser::top_level() {
  advance();
  Block body = statements(LineEnd::kIgnored);
  if (!at(TokenKind::kEndOfCode)) {
    fail(position(), "unexpected " + describe_token() + ": no block is open here");
  }
  return body;
}

Parser::Level::Level(Parser& parser, LineEnd line_end)
    : parser_(parser),
      outer_line_end_(std::exchange(parser.line_end_, line_end)),
      outer_chain_length_(std::exchange(parser.chain_length_, 0)) {
  if (++parser.nesting_ > kMaxNesting) {
    parser.fail(parser.position(),
                "code is nested more than " + std::to_string(kMaxNesting) + " levels deep");
  }
}

Parser::Level::~Level() {
  --parser_.nesting_;
  parser_.line_end_ = outer_line_end_;
  parser_.chain_length_ = std::max(parser_.chain_length_, outer_chain_length_);
}

void Parser::add_chain_link() {
  if (++chain_length_ > kMaxChainLength) {
    fail(position(), "expression is too long: the limit is a chain " +
                         std::to_string(kMaxChainLength) + " operations deep");
  }
}

void Parser::advance() {
  using enum TokenKind;
  if (at(kIf) || at(kElseif) || at(kWhile) || at(kUntil)) {
    in_condition_ = true;
  } else if (at(kThen) || at(kDo) || (token_.starts_line && !at(kOperator))) {
    in_condition_ = false;
  }
  previous_kind_ = token_.kind;
  previous_line_ = token_.line;
  token_ = lexer_.next();
}

bool Parser::accept(TokenKind kind) {
  if (!at(kind)) return false;
  advance();
  return true;
}

void Parser::expect(TokenKind kind) {
  if (!accept(kind)) fail_expected(quoted(kind));
}

std::string_view Parser::expect_name() {
  if (!at(TokenKind::kName)) fail_expected("a name");
  const std::string_view text = token_.text;
  advance();
  return text;
}

Parser::Opener Parser::open(TokenKind kind) {
  const Opener opener{kind, position()};
  expect(kind);
  return opener;
}

void Parser::close(TokenKind kind, Opener opener) {
  const uint32_t block = opener.position.offset;
  const bool wants_end = kind == TokenKind::kEnd && !hidden_;
  if (wants_end && at(kind)) ends_.note_end(block, token_);
  if (accept(kind)) return;
  const std::string hint = wants_end ? ends_.hint(block, token_.offset) : "";
  if (at(TokenKind::kEndOfCode)) {
    fail(opener.position,
         "unclosed " + quoted(opener.kind) + ": expected " + quoted(kind) +
             " before the end of the code",
         hint);
  }
  const cart::Location opened = lexer_.source().locate(opener.position.offset);
  std::string message = "expected " + quoted(kind) + " to close " + quoted(opener.kind) +
                        " at line " + std::to_string(opened.line);
  if (opened.file_index != lexer_.source().locate(token_.offset).file_index) {
    message += " of " + std::string(opened.file);
  }
  fail(position(), message, hint);
}

std::string Parser::describe_token() const {
  if (at(TokenKind::kEndOfCode)) return "the end of the code";
  if (at(TokenKind::kString)) return "a string";
  const std::string_view ellipsis = token_.text.size() > kLongestQuotedToken ? "..." : "";
  return "'" + lua::p8scii_to_utf8(token_.text.substr(0, kLongestQuotedToken)) +
         std::string(ellipsis) + "'";
}

void Parser::fail(Position where, std::string_view message, std::string_view hint) const {
  if (hint.empty()) hint = spelling_hint(lexer_.source().text(), where.offset);
  if (hint.empty() && in_condition_ && at(TokenKind::kAssign)) hint = "to compare, write '=='";
  throw cart::CartError(lexer_.source(), where.offset, message, hint);
}

void Parser::fail_expected(std::string_view what) const {
  fail(position(), "expected " + std::string(what) + ", found " + describe_token());
}

}  // namespace cw::syntax
