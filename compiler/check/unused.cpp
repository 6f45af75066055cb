// A local that is never read, and a global function that nothing names.
//
// Parameters and loop variables pass, since their places give them meaning, and so do locals whose
// names start with `_`. So do the functions of an included file, which other carts may share.

#include <algorithm>
#include <utility>
#include <variant>

#include "compiler/check/kinds.h"
#include "compiler/check/spelling.h"
#include "compiler/ir/builtins.h"
#include "compiler/syntax/walk.h"

namespace cw::check {
namespace {

class UnusedFinder : private syntax::Walker {
 public:
  explicit UnusedFinder(const Subject& cart) : cart_(cart), names_(cart.names) {
    for (const auto& [name, uses] : names_.globals) {
      if (!names_.sets_global(name)) wanted_.add(name, uses.count());
    }
  }

  Warnings run() && {
    visit(*cart_.chunk.main);
    return std::move(warnings_);
  }

 private:
  using Walker::visit;

  void visit(const syntax::Statement& statement) override {
    if (statement.position.hidden) return;
    if (const auto* local = std::get_if<syntax::Local>(&statement.node)) {
      examine(*local);
    } else if (const auto* function = std::get_if<syntax::LocalFunction>(&statement.node)) {
      examine(*function->variable, "function ");
    } else if (const auto* assign = std::get_if<syntax::Assign>(&statement.node)) {
      examine(*assign);
    }
    Walker::visit(statement);
  }

  void examine(const syntax::Local& local) {
    const bool spreads = !local.values.empty() && local.values.back().is_multi_valued();
    bool later_is_read = false;
    for (size_t i = local.variables.size(); i-- > 0;) {
      // In `local a,b=f()`, there is no way to have `b` without `a`.
      const bool holds_a_place = spreads && i + 1 >= local.values.size() && later_is_read;
      if (!holds_a_place) examine(*local.variables[i], "local ");
      later_is_read = later_is_read || names_.read_locals.contains(local.variables[i]);
    }
  }

  void examine(const syntax::Variable& variable, const std::string& noun) {
    if (names_.read_locals.contains(&variable) || variable.name.starts_with('_')) return;
    if (variable.function == cart_.chunk.main.get() && cart_.is_included(variable.position)) return;
    const char* complaint = variable.is_reassigned ? " is set but never read" : " is never used";
    warnings_.push_back({variable.position.offset, noun + in_quotes(variable.name) + complaint});
  }

  void examine(const syntax::Assign& assign) {
    for (size_t i = 0; i < std::min(assign.targets.size(), assign.values.size()); ++i) {
      const syntax::Expression& target = assign.targets[i];
      const auto* global = std::get_if<syntax::FreeName>(&target.node);
      if (global == nullptr || global->environment != cart_.chunk.environment) continue;
      if (!std::holds_alternative<syntax::Closure>(assign.values[i].node)) continue;
      if (cart_.is_included(target.position) || may_be_read(global->name)) continue;
      const std::string complaint = "function " + in_quotes(global->name) + " is never used";
      warnings_.push_back(
          {target.position.offset, complaint + did_you_mean(wanted_.nearest(global->name))});
    }
  }

  bool may_be_read(std::string_view global) const {
    const auto is_read_in = [&](const Names::Table& table) {
      return !uses_in(table, global).reads.empty();
    };
    if (is_read_in(names_.globals) || ir::find_builtin(global)) return true;
    return names_.globals_are_a_table && (is_read_in(names_.members) || is_read_in(names_.fields) ||
                                          names_.strings.can_spell(global));
  }

  const Subject& cart_;
  const Names& names_;
  Dictionary wanted_;  // The globals that nothing sets, such as a missing `_update`.
  Warnings warnings_;
};

}  // namespace

Warnings find_unused(const Subject& cart) { return UnusedFinder(cart).run(); }

}  // namespace cw::check
