#include "compiler/syntax/hints.h"

#include <re2/re2.h>

#include <algorithm>

namespace cw::syntax {
namespace {

struct Slip {
  std::string_view spelling;
  std::string_view hint;
};

// A slip comes before any shorter one that it contains.
constexpr Slip kSlips[] = {
    {"===", "write '==' for '==='"},
    {"!==", "write '!=' for '!=='"},
    {"&&", "write 'and' for '&&'"},
    {"||", "write 'or' for '||'"},
    {"++", "there is no '++'; write 'x+=1'"},
    {"**", "write '^' for '**'"},
    {"=>", "write '>=' for '=>'"},
    {"=<", "write '<=' for '=<'"},
    {"<>", "write '!=' for '<>'"},
    {"/*", "a long comment is written --[[ like this ]]"},
};

bool covers(std::string_view code, size_t offset, std::string_view spelling) {
  const size_t start = code.rfind(spelling, offset);
  return start != std::string_view::npos && offset < start + spelling.size();
}

// These are indented like the start of their block, not like its body.
bool divides_a_block(TokenKind kind) {
  using enum TokenKind;
  return kind == kElse || kind == kElseif || kind == kThen || kind == kDo || kind == kDoubleColon;
}

}  // namespace

std::string_view spelling_hint(std::string_view code, uint32_t offset) {
  for (const Slip& slip : kSlips) {
    if (covers(code, offset, slip.spelling)) return slip.hint;
  }
  const std::string_view rest = code.substr(std::min<size_t>(offset, code.size()));
  if (rest.starts_with('!') && !rest.starts_with("!=")) return "write 'not' for '!'";
  static const RE2 kDecrement(R"(^[\w.\[\]]+--)", RE2::Latin1);
  return RE2::PartialMatch(rest, kDecrement) ? "'--' starts a comment; write 'x-=1'" : "";
}

void EndTracker::note_end(uint32_t block, const Token& end) {
  if (end.starts_line && indentation(end.offset) < indentation(block)) {
    closed_further_left_.push_back(block);
  }
}

std::string EndTracker::hint(uint32_t block, uint32_t stop) const {
  const auto inner =
      std::ranges::find_if(closed_further_left_, [&](uint32_t closed) { return closed > block; });
  const uint32_t suspect = inner == closed_further_left_.end() ? block : *inner;

  const auto else_if = std::ranges::find(else_ifs_, suspect, &ElseIf::block);
  if (else_if != else_ifs_.end()) {
    return "the 'else if' at " + line_of(else_if->offset) +
           " needs an 'end' of its own; 'elseif' does not";
  }
  const std::optional<uint32_t> outside = first_token_outside(suspect, stop);
  if (!outside) return {};
  return "by its indentation, the block at " + line_of(suspect) + " should end before " +
         line_of(*outside);
}

size_t EndTracker::indentation(uint32_t offset) const {
  return lexer_.source().line_at(offset).find_first_not_of(" \t");
}

// The first token that indentation places outside the block. Nothing if the code is not indented.
std::optional<uint32_t> EndTracker::first_token_outside(uint32_t block, uint32_t stop) const {
  const size_t own = indentation(block);
  bool has_indented_body = own > 0;
  Lexer lexer = lexer_;
  for (Token token = lexer.next(); token.offset < stop; token = lexer.next()) {
    if (token.offset <= block || !token.starts_line || divides_a_block(token.kind)) continue;
    if (indentation(token.offset) <= own) {
      return has_indented_body ? std::optional(token.offset) : std::nullopt;
    }
    has_indented_body = true;
  }
  return std::nullopt;
}

std::string EndTracker::line_of(uint32_t offset) const {
  const cart::Source& source = lexer_.source();
  const cart::Location place = source.locate(offset);
  const std::string line = "line " + std::to_string(place.line);
  return source.files().size() > 1 ? line + " of " + std::string(place.file) : line;
}

}  // namespace cw::syntax
