#include "compiler/emit/annotations.h"

#include <utility>

#include "compiler/emit/spelling.h"

namespace cw::emit {
namespace {

std::string as_lines(const std::vector<Comment>& comments, std::string_view indent) {
  std::string text;
  for (const Comment& comment : comments) {
    text.append(indent).append(comment) += '\n';
  }
  return text;
}

}  // namespace

Annotations::Annotations(const ir::Program& program, ir::FunctionId id, const Options& options,
                         const Statements& body)
    : program_(program), function_(program.functions[id]), options_(options) {
  const Quotes* quotes = options.quotes;
  const bool is_main = function_.piece_of.value_or(id) == ir::kMain;
  if (quotes == nullptr || (!is_main && !function_.offset)) return;
  quoted_ = &quotes->functions[is_main ? 0 : quotes->function_at.at(*function_.offset)];
  // Statements that have no code are quoted by the original function, and not by its outlined
  // pieces.
  if (function_.piece_of) passed_ = quoted_->quotes.size();
  for (const ir::Function& piece : program.functions) {
    if (piece.piece_of != id) continue;
    ir::for_each_instruction(piece, [&](const ir::Instruction& each) {
      if (each.statement) with_code_.insert(quotes->quote_at(*each.statement));
    });
  }
  for_each_statement(body, [&](const Statement& each) {
    if (each.origin.statement) with_code_.insert(quotes->quote_at(*each.origin.statement));
  });
}

std::string Annotations::heading() const {
  return (quoted_ == nullptr || function_.piece_of ? "" : as_lines(quoted_->heading, "")) +
         line_directive(function_.site);
}

std::string Annotations::line_directive(ir::SiteId id) const {
  const ir::Site& site = program_.sites[id];
  if (!options_.line_directives) return "";
  if (site.line == 0) return "#line 1 \"main loop\"\n";
  return "#line " + std::to_string(site.line) + " " + string_literal(program_.files[site.file]) +
         "\n";
}

// A statement has no code if its value is known, unused or folded into later code, or if it never
// runs.
void Annotations::quote_those_without_code(size_t limit, std::vector<Comment>& comments) {
  bool is_announced = false;
  for (; passed_ < quoted_->quotes.size() && quoted_->quotes[passed_] < limit; ++passed_) {
    const size_t id = quoted_->quotes[passed_];
    const std::vector<Comment>& lines = options_.quotes->quotes[id].lines;
    if (with_code_.contains(id) || lines.empty()) continue;
    if (!std::exchange(is_announced, true)) comments.emplace_back("// (This needs no code:)");
    comments.insert(comments.end(), lines.begin(), lines.end());
  }
  if (is_announced) comments.emplace_back("//");
}

Annotation Annotations::annotate(const Origin& origin) {
  // A statement with no site was added by a pass, and counts as part of the line before.
  Annotation annotation = {.line_directive = origin.site == 0 ? "" : line_directive(origin.site)};
  if (quoted_ == nullptr || !origin.statement) return annotation;
  const size_t id = options_.quotes->quote_at(*origin.statement);
  const Quote& quote = options_.quotes->quotes[id];
  const bool is_own = &options_.quotes->functions[quote.function] == quoted_;
  const std::optional<size_t> before = std::exchange(last_, id);
  if (id == before || (is_own && std::exchange(last_own_, id) == id)) return annotation;

  std::vector<Comment>& comments = annotation.comments;
  if (is_own) {
    quote_those_without_code(id, comments);
  } else if (!before || options_.quotes->quotes[*before].function != quote.function) {
    comments.emplace_back("// (Inlined:)");
  }
  comments.insert(comments.end(), quote.lines.begin(), quote.lines.end());
  return annotation;
}

std::string Annotations::rest() {
  std::vector<Comment> comments;
  if (quoted_ != nullptr) quote_those_without_code(SIZE_MAX, comments);
  if (!comments.empty()) comments.pop_back();
  return as_lines(comments, "  ");
}

}  // namespace cw::emit
