#include "compiler/bench/outline.h"

#include <filesystem>
#include <functional>
#include <unordered_map>

#include "compiler/bench/probes.h"
#include "compiler/ir/lower.h"
#include "compiler/syntax/walk.h"
#include "runtime/lua/p8scii.h"

namespace cw::bench {
namespace {

// Clang tidies the file names that it puts in debug information.
std::string normal(std::string_view file) {
  return (std::filesystem::current_path() / file).lexically_normal().string();
}

// An expression's own position is that of its operator.
syntax::Position first_token(const syntax::Expression& expression) {
  const syntax::Expression::Node& node = expression.node;
  if (const auto* binary = std::get_if<syntax::Binary>(&node)) return first_token(*binary->left);
  if (const auto* index = std::get_if<syntax::Index>(&node)) return first_token(*index->object);
  if (const auto* call = std::get_if<syntax::Call>(&node)) return first_token(*call->callee);
  if (const auto* call = std::get_if<syntax::MethodCall>(&node)) return first_token(*call->object);
  return expression.position;
}

std::string_view loop_keyword(const syntax::Statement::Node& node) {
  if (std::holds_alternative<syntax::While>(node)) return "while";
  if (std::holds_alternative<syntax::Repeat>(node)) return "repeat";
  const bool is_for = std::holds_alternative<syntax::NumericFor>(node) ||
                      std::holds_alternative<syntax::GenericFor>(node);
  return is_for ? "for" : "";
}

class LastGotos : public syntax::Walker {
 public:
  using Walker::visit;

  void visit(const syntax::Statement& statement) override {
    const auto* jump = std::get_if<syntax::Goto>(&statement.node);
    if (jump != nullptr && jump->is_backward) offsets[jump->label] = statement.position.offset;
    Walker::visit(statement);
  }

  std::unordered_map<const syntax::Label*, uint32_t> offsets;
};

}  // namespace

class Outline::Surveyor : public syntax::Walker {
 public:
  Surveyor(Outline& outline, const syntax::Chunk& chunk, LineStarts line_starts)
      : outline_(outline), chunk_(chunk), line_starts_(std::move(line_starts)) {
    last_gotos_.visit(*chunk.main);
  }

  using Walker::visit;

  void visit(const syntax::Function& function) override {
    const Scope outer = scope_;
    scope_ = {&function, static_cast<uint32_t>(outline_.functions.size()), std::nullopt};
    std::string name = function.name.empty() ? "(anonymous)" : lua::p8scii_to_utf8(function.name);
    if (function.parent == nullptr) name = "(top level)";
    outline_.functions.push_back(
        {name, add_place(function.position), ir::kMain, &function, &chunk_});
    survey(function.body);
    add_place(function.end_position);
    scope_ = outer;
  }

  uint32_t place_at(ir::FunctionId id, const syntax::Function& function,
                    syntax::Position position) {
    const uint32_t place =
        position.hidden ? kMainLoop : place_ids_.at({&function, position.offset});
    outline_.functions[outline_.places[place].function].id = id;
    return place;
  }

  uint32_t place_within(uint32_t outer_id, syntax::Position position) {
    const Place outer = outline_.places[outer_id];
    if (position.hidden || line_of(position) == outer.line) return outer_id;
    outline_.places.push_back({.line = line_of(position),
                               .function = outer.function,
                               .loop = outer.loop,
                               .part_of = outer.part_of.value_or(outer_id)});
    return static_cast<uint32_t>(outline_.places.size() - 1);
  }

 private:
  struct Scope {
    const syntax::Function* source = nullptr;
    uint32_t function = 0;
    std::optional<uint32_t> loop;
  };

  uint32_t line_of(syntax::Position position) const {
    return std::prev(line_starts_.upper_bound(position.offset))->second;
  }

  // The top level begins where its first statement does, and the two share a place.
  uint32_t add_place(syntax::Position position) {
    if (position.hidden) return kMainLoop;
    const auto [entry, is_new] =
        place_ids_.try_emplace({scope_.source, position.offset}, outline_.places.size());
    if (is_new) outline_.places.push_back({line_of(position), scope_.function});
    outline_.places[entry->second].loop = scope_.loop;
    return entry->second;
  }

  void open_loop(std::string_view keyword, const syntax::Statement& first) {
    const std::optional<uint32_t> outer = std::exchange(scope_.loop, outline_.loops.size());
    outline_.loops.push_back({keyword, add_place(first.position), outer, {&first, 1}});
  }

  void close_loop(const syntax::Statement& last) {
    Loop& loop = outline_.loops[*scope_.loop];
    loop.statements = {loop.statements.data(), &last + 1};
    scope_.loop = loop.outer;
  }

  // Where the loops of two labels overlap, the first is taken to hold the whole of the second.
  void survey(const syntax::Block& block) {
    std::vector<uint32_t> goto_loop_ends;
    const syntax::Statement* previous = nullptr;
    const auto close_loops_before = [&](uint32_t offset) {
      for (; !goto_loop_ends.empty() && goto_loop_ends.back() < offset; goto_loop_ends.pop_back()) {
        close_loop(*previous);
      }
    };
    for (const syntax::Statement& statement : block) {
      if (statement.position.hidden) break;
      close_loops_before(statement.position.offset);
      const auto* label = std::get_if<syntax::LabelStatement>(&statement.node);
      if (label != nullptr && last_gotos_.offsets.contains(label->label)) {
        open_loop("goto", statement);
        goto_loop_ends.push_back(last_gotos_.offsets.at(label->label));
      }
      survey(statement);
      previous = &statement;
    }
    close_loops_before(UINT32_MAX);
  }

  void survey(const syntax::Statement& statement) {
    const std::string_view keyword = loop_keyword(statement.node);
    if (!keyword.empty()) open_loop(keyword, statement);
    const uint32_t place = add_place(statement.position);
    outline_.places[place].statement = &statement;
    std::visit([&](const auto& node) { survey_parts(statement, node); }, statement.node);
    if (!keyword.empty()) close_loop(statement);
  }

  void survey_condition(const syntax::Expression& condition, syntax::Position position) {
    const uint32_t place = add_place(position);
    outline_.places[place].condition = &condition;
    // A `while` shares its place with its condition.
    if (position.offset == condition.position.offset) {
      outline_.places[place].line = line_of(first_token(condition));
    }
    visit(condition);
  }

  template <typename Node>
  void survey_parts(const syntax::Statement& statement, const Node& node) {
    if constexpr (std::same_as<Node, syntax::If>) {
      for (const syntax::IfBranch& branch : node.branches) {
        survey_condition(branch.condition, branch.condition.position);
        survey(branch.body);
      }
      survey(node.otherwise);
    } else if constexpr (requires { node.body; }) {
      if constexpr (std::same_as<Node, syntax::While>)
        survey_condition(node.condition, statement.position);
      if constexpr (std::same_as<Node, syntax::GenericFor>) visit_all(node.values);
      if constexpr (std::same_as<Node, syntax::NumericFor>) {
        visit(node.start);
        visit(node.limit);
        if (node.step) visit(*node.step);
      }
      survey(node.body);
      if constexpr (std::same_as<Node, syntax::Repeat>)
        survey_condition(node.condition, node.condition.position);
    } else {
      visit(statement);
    }
  }

  Outline& outline_;
  const syntax::Chunk& chunk_;
  LineStarts line_starts_;
  LastGotos last_gotos_;
  Scope scope_;
  std::map<std::pair<const syntax::Function*, uint32_t>, uint32_t> place_ids_;
};

std::string Outline::Line::where() const {
  return number == 0 ? "built in" : file + ":" + std::to_string(number);
}

std::string Outline::Line::code() const {
  return text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
}

Outline::Outline(const std::string& cart_file)
    : lines{{cart_file, 0, "-- the built-in main loop"}},
      functions{{"(main loop)"}},
      places{Place{}} {}

ir::Program Outline::add(const syntax::Chunk& chunk, const cart::Source& source) {
  Surveyor surveyor(*this, chunk, add_lines(source));
  surveyor.visit(*chunk.main);
  ir::Program program = ir::lower(chunk, source, std::bind_front(&Surveyor::place_at, &surveyor),
                                  std::bind_front(&Surveyor::place_within, &surveyor));
  for (Function& function : functions) {
    if (function.chunk == &chunk) function.has_environment = program.has_environment;
  }
  add_placeless_probes(program);
  return program;
}

Outline::LineStarts Outline::add_lines(const cart::Source& source) {
  LineStarts starts;
  for (uint32_t offset = 0; offset <= source.text().size();) {
    const cart::Location location = source.locate(offset);
    const std::string_view text = source.line_at(offset);
    const auto [entry, is_new] =
        line_ids_.try_emplace({normal(location.file), location.line}, lines.size());
    if (is_new) {
      lines.push_back({std::string(location.file), location.line, lua::p8scii_to_utf8(text)});
    }
    starts[offset] = entry->second;
    offset += text.size() + 1;
  }
  return starts;
}

std::optional<uint32_t> Outline::find_line(const std::string& file, uint32_t number) const {
  const auto found = line_ids_.find({normal(file), number});
  return found == line_ids_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace cw::bench
