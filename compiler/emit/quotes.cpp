#include "compiler/emit/quotes.h"

#include <algorithm>
#include <set>
#include <string_view>
#include <utility>

#include "compiler/syntax/lexer.h"
#include "compiler/syntax/walk.h"
#include "runtime/lua/p8scii.h"

namespace cw::emit {
namespace {

// A longer line, as minified carts have, is quoted in pieces.
constexpr size_t kWidestQuote = 84;
constexpr std::string_view kBlanks = " \t\r";

struct Landmarks : syntax::Walker {
  using Walker::visit;

  void visit(const syntax::Statement& statement) override {
    if (!statement.position.hidden) statements.insert(statement.position.offset);
    Walker::visit(statement);
  }

  void visit(const syntax::Function& function) override {
    if (function.parent != nullptr && !function.position.hidden)
      function_ends[function.position.offset] = function.end_position.offset;
    Walker::visit(function);
  }

  std::set<uint32_t> statements;
  std::map<uint32_t, uint32_t> function_ends;  // By where each starts.
};

// A line of the source, or the part of one that belongs to one quote.
struct Line {
  uint32_t offset;
  std::string text = {};  // P8SCII.
  bool has_code = false;
};

using Lines = std::vector<Line>;

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

// C++ would join the next line to one that ends in a backslash, or in its trigraph.
Comment comment_of(std::string text) {
  std::ranges::replace_if(text, [](char byte) { return static_cast<uint8_t>(byte) < ' '; }, ' ');
  text.resize(text.find_last_not_of(' ') + 1);
  if (text.ends_with('\\') || text.ends_with("?\?/")) text += " //";
  return "// " + text;
}

// The C++ has its own braces, so a line that only closes a block is left out.
std::vector<Comment> comments_for(const Lines& lines, const cart::Source& source) {
  std::vector<Comment> comments;
  for (const Line& line : lines) {
    std::string_view text = trimmed(line.text);
    if (line.has_code && (text == "end" || text == "else")) continue;
    const cart::Location where = source.locate(line.offset);
    const std::string file(where.file.substr(where.file.rfind('/') + 1));
    const std::string place =
        (where.file_index == 0 ? "" : file + ":") + std::to_string(where.line);
    while (!text.empty()) {
      size_t length = text.size();
      if (length > kWidestQuote) {
        const size_t gap = text.find_last_of(" ,", kWidestQuote - 1);
        length = gap != std::string_view::npos && gap > kWidestQuote / 2 ? gap + 1 : kWidestQuote;
      }
      comments.push_back(comment_of(place + ": " + lua::p8scii_to_utf8(text.substr(0, length))));
      text.remove_prefix(length);
    }
  }
  return comments;
}

// Assigns the source text to the quotes, token by token.
class Dealer {
 public:
  Dealer(Quotes& quotes, const syntax::Chunk& chunk, const cart::Source& source)
      : quotes_(quotes), source_(source), lexer_(source, chunk.long_brackets) {
    landmarks_.visit(*chunk.main);
    quotes_.functions.emplace_back();
    open_.push_back({.function = 0, .end = UINT32_MAX, .has_body = true});
    begin_quote(0);
  }

  void deal() {
    for (syntax::Token token = lexer_.next(); token.kind != syntax::TokenKind::kEndOfCode;
         token = lexer_.next()) {
      take(token);
    }
    take_text(static_cast<uint32_t>(source_.text().size()), false);
    for (size_t id = 0; id < lines_.size(); ++id) {
      quotes_.quotes[id].lines = comments_for(lines_[id], source_);
    }
  }

 private:
  struct OpenFunction {
    size_t function;
    uint32_t end;
    size_t quote = 0;       // Until its body starts, this is the one that its heading is part of.
    size_t first_line = 0;  // Of its heading, in that quote.
    bool has_body = false;
  };

  Lines& lines() { return lines_[open_.back().quote]; }

  void take(const syntax::Token& token) {
    const bool is_clause =
        token.kind == syntax::TokenKind::kElseif || token.kind == syntax::TokenKind::kUntil;
    if (is_clause || landmarks_.statements.contains(token.offset)) {
      take_rest_of_line(token.offset);
      end_heading();
      begin_quote(token.offset);
    } else if (token.offset == open_.back().end) {
      take_text(token.offset, false);
      end_heading();
      open_.pop_back();
      quotes_.quote_from[token.offset] = open_.back().quote;
      lines().push_back({token.offset});
    }
    take_text(token.offset, false);
    take_text(static_cast<uint32_t>(token.offset + token.text.size()), true);

    const auto function = landmarks_.function_ends.find(token.offset);
    if (function == landmarks_.function_ends.end()) return;
    quotes_.function_at[token.offset] = quotes_.functions.size();
    open_.push_back(
        {quotes_.functions.size(), function->second, open_.back().quote, lines().size() - 1});
    quotes_.functions.emplace_back();
  }

  // A comment after code belongs to that code, and one on a line of its own to what follows.
  void take_rest_of_line(uint32_t limit) {
    const std::string_view gap = source_.text().substr(taken_, limit - taken_);
    if (taken_ != 0) take_text(taken_ + std::min(gap.find('\n'), gap.size()), false);
  }

  void take_text(uint32_t end, bool is_code) {
    for (; taken_ < end; ++taken_) {
      const char byte = source_.text()[taken_];
      if (byte == '\n' || lines().empty()) lines().push_back({taken_ + (byte == '\n' ? 1 : 0)});
      if (byte == '\n') continue;
      lines().back().text += byte;
      lines().back().has_code |= is_code;
    }
  }

  void begin_quote(uint32_t offset) {
    const size_t id = open_.back().quote = quotes_.quote_from[offset] = lines_.size();
    lines_.emplace_back();
    quotes_.quotes.push_back({open_.back().function});
    quotes_.functions[open_.back().function].quotes.push_back(id);
  }

  // The comments above a function go with it, and the statement that holds it keeps only the code.
  void end_heading() {
    OpenFunction& function = open_.back();
    if (std::exchange(function.has_body, true)) return;
    Lines& all = lines();
    auto first = all.begin() + static_cast<ptrdiff_t>(function.first_line);
    while (first != all.begin() && !std::prev(first)->has_code) {
      --first;
    }
    quotes_.functions[function.function].heading = comments_for({first, all.end()}, source_);
    all.erase(std::remove_if(first, all.end(), [](const Line& line) { return !line.has_code; }),
              all.end());
    all.back().text += " ...";
  }

  Quotes& quotes_;
  const cart::Source& source_;
  syntax::Lexer lexer_;
  Landmarks landmarks_;
  std::vector<Lines> lines_;  // Of each quote.
  std::vector<OpenFunction> open_;
  uint32_t taken_ = 0;
};

}  // namespace

Quotes::Quotes(const syntax::Chunk& chunk, const cart::Source& source) {
  Dealer(*this, chunk, source).deal();
}

size_t Quotes::quote_at(uint32_t offset) const {
  return std::prev(quote_from.upper_bound(offset))->second;
}

}  // namespace cw::emit
