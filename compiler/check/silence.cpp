#include "compiler/check/silence.h"

#include <string_view>

#include "compiler/syntax/lexer.h"

namespace cw::check {
namespace {

constexpr std::string_view kRequest = "check: ignore";

}  // namespace

Silence::Silence(const cart::Source& source, syntax::LongBrackets long_brackets) : source_(source) {
  // Only spaces and comments lie between tokens, so a string with the same words asks for nothing.
  syntax::Lexer lexer(source, long_brackets);
  syntax::Token token;
  do {
    const size_t previous_end = token.offset + token.text.size();
    token = lexer.next();
    read_comments(previous_end, token.offset);
  } while (token.kind != syntax::TokenKind::kEndOfCode);
}

size_t Silence::line_start(size_t offset) const {
  return offset + 1 - source_.locate(static_cast<uint32_t>(offset)).column;
}

void Silence::read_comments(size_t start, size_t end) {
  const std::string_view text = source_.text().substr(0, end);
  size_t request = text.find(kRequest, start);
  while (request != std::string_view::npos) {
    lines_.insert(line_start(request));
    const size_t line_end = text.find('\n', request);
    const bool has_no_code = line_start(request) >= start && line_end != std::string_view::npos;
    if (has_no_code) lines_.insert(line_end + 1);
    request = text.find(kRequest, line_end);
  }
}

}  // namespace cw::check
