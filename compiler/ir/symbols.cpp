#include "compiler/ir/symbols.h"

#include <utility>

#include "compiler/syntax/walk.h"
#include "stdlib/globals.h"

namespace cw::ir {
namespace {

// Finds how the cart uses its outermost `_ENV`.
class GlobalSurvey : public syntax::Walker {
 public:
  explicit GlobalSurvey(const syntax::Variable* environment) : environment_(environment) {}

  using Walker::visit;

  void visit(const syntax::Statement& statement) override {
    if (const auto* assign = std::get_if<syntax::Assign>(&statement.node)) {
      for (const syntax::Expression& target : assign->targets) {
        note_assignment(target);
      }
    } else if (const auto* compound = std::get_if<syntax::CompoundAssign>(&statement.node)) {
      note_assignment(compound->target);
    }
    Walker::visit(statement);
  }

  void visit(const syntax::Expression& expression) override {
    if (const auto* local = std::get_if<syntax::LocalName>(&expression.node)) {
      environment_is_a_value = environment_is_a_value || local->variable == environment_;
    } else if (const auto* free = std::get_if<syntax::FreeName>(&expression.node)) {
      if (free->name == lib::kPauseMenuGlobal) note_assignment(expression);
    }
    Walker::visit(expression);
  }

  bool environment_is_a_value = false;
  std::vector<std::string> assigned;

 private:
  void note_assignment(const syntax::Expression& target) {
    const auto* free = std::get_if<syntax::FreeName>(&target.node);
    if (free != nullptr && free->environment == environment_) assigned.push_back(free->name);
  }

  const syntax::Variable* environment_;
};

}  // namespace

Operand predefined_value(std::string_view name) {
  if (const std::optional<BuiltinId> builtin = find_builtin(name))
    return Operand::builtin(*builtin);
  if (name.size() != 1) return {};
  const size_t glyph = static_cast<uint8_t>(name.front() - lib::kFirstGlyphGlobal);
  if (glyph >= std::size(lib::kGlyphGlobalBits)) return {};
  return Operand::number(Fixed::from_raw(lib::kGlyphGlobalBits[glyph]));
}

Symbols::Symbols(Program& program, const syntax::Chunk& chunk, const cart::Source& source,
                 SiteDetail detail)
    : program_(program), chunk_(chunk), source_(source), detail_(detail) {
  program_.files = source.files();
  program_.sites.emplace_back();
  for (const std::string_view text : lua::kRuntimeNames) {
    name(std::string(text));
  }
  GlobalSurvey survey(chunk.environment);
  survey.visit(*chunk.main);
  program_.has_environment = survey.environment_is_a_value;
  if (program_.has_environment) return;
  for (const std::string& assigned : survey.assigned) {
    if (!globals_.contains(assigned)) variable_globals_.push_back(assigned);
    global(assigned);
  }
}

std::optional<Name> Symbols::name(const std::string& text) {
  if (const auto found = names_.find(text); found != names_.end()) {
    return found->second == Name::kNone ? std::nullopt : std::optional(found->second);
  }
  if (program_.names.size() == lua::kMaxNames) return std::nullopt;
  program_.names.push_back(text);
  return names_[text] = static_cast<Name>(program_.names.size() - 1);
}

Operand Symbols::string(const std::string& text) {
  const auto [entry, is_new] = strings_.try_emplace(text, program_.strings.size());
  if (is_new) program_.strings.push_back(text);
  return Operand::string(entry->second);
}

Site Symbols::locate(FunctionId function, syntax::Position position) const {
  if (position.hidden) return {.function = function};
  const cart::Location location = source_.locate(position.offset);
  Site site = {.function = function, .file = location.file_index, .line = location.line};
  if (detail_ == SiteDetail::kOffset) site.offset = position.offset;
  return site;
}

SiteId Symbols::site(FunctionId function, syntax::Position position, std::string first,
                     std::string second) {
  Site site = locate(function, position);
  const auto [entry, is_new] = sites_.try_emplace(
      {function, site.file, site.line, site.offset, first, second}, program_.sites.size());
  if (is_new) {
    site.operands[0] = std::move(first);
    site.operands[1] = std::move(second);
    program_.sites.push_back(std::move(site));
  }
  return entry->second;
}

SiteId Symbols::fresh_site(FunctionId function, syntax::Position position, std::string first) {
  program_.sites.push_back(locate(function, position));
  program_.sites.back().operands[0] = std::move(first);
  return static_cast<SiteId>(program_.sites.size() - 1);
}

bool Symbols::is_plain_global(const syntax::FreeName& name) const {
  return name.environment == chunk_.environment && !program_.has_environment;
}

std::optional<Operand> Symbols::constant(const syntax::FreeName& name) const {
  if (!is_plain_global(name) || globals_.contains(name.name)) return std::nullopt;
  return predefined_value(name.name);
}

std::optional<Operand> Symbols::constant(const syntax::Variable& variable) const {
  if (variable.is_reassigned || variable.origin == syntax::Variable::Origin::kDeclared) {
    return std::nullopt;
  }
  return &variable == chunk_.environment ? Operand::environment() : predefined_value(variable.name);
}

uint32_t Symbols::global(const std::string& name) {
  const auto [entry, is_new] = globals_.try_emplace(name, program_.globals.size());
  if (is_new) program_.globals.push_back({name});
  return entry->second;
}

uint32_t Symbols::make_static(const syntax::Variable& variable) {
  program_.globals.push_back({variable.name});
  return statics_[&variable] = static_cast<uint32_t>(program_.globals.size() - 1);
}

std::optional<uint32_t> Symbols::find_static(const syntax::Variable& variable) const {
  const auto found = statics_.find(&variable);
  return found == statics_.end() ? std::nullopt : std::optional(found->second);
}

uint32_t Symbols::box(const syntax::Variable& variable) {
  const auto [entry, is_new] = boxes_.try_emplace(&variable, program_.box_count);
  if (is_new) ++program_.box_count;
  return entry->second;
}

}  // namespace cw::ir
