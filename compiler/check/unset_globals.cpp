// A global that is read and never set.
//
// Besides those that absence.h lets pass, carts use such a name as another way to write nil.

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "compiler/check/absence.h"
#include "compiler/check/kinds.h"
#include "compiler/check/spelling.h"
#include "compiler/ir/builtins.h"
#include "compiler/syntax/walk.h"

namespace cw::check {
namespace {

// The names that might have been meant where a global is read.
class Alternatives : private syntax::Walker {
 public:
  explicit Alternatives(const Subject& cart) : names_(cart.names) {
    for (const Names::Table* table : {&names_.globals, &names_.members, &names_.fields}) {
      for (const auto& [name, uses] : *table) {
        dictionary_.add(name, uses.count());
      }
    }
    for (const ir::Builtin& builtin : ir::builtins()) {
      dictionary_.add(builtin.name, 0);
    }
    visit(*cart.chunk.main);
  }

  std::string_view likeliest(std::string_view name, const Read& read, bool is_member) const {
    for (const std::string_view other : dictionary_.near(name)) {
      const bool is_set = is_member ? names_.sets_member(other) : names_.sets_global(other);
      if (is_set || is_local_near(other, read)) return other;
    }
    return {};
  }

  // Whether the function with the read, or one around it, has such a local in any of its blocks.
  bool is_local_near(std::string_view name, const Read& read) const {
    for (const syntax::Function* scope = read.function; scope != nullptr; scope = scope->parent) {
      if (locals_.contains({scope, name})) return true;
    }
    return false;
  }

 private:
  using Walker::visit;

  void visit(const syntax::Function& function) override {
    for (const auto& variable : function.variables) {
      if (variable->position.hidden) continue;
      dictionary_.add(variable->name, 1);
      locals_.emplace(&function, variable->name);
    }
    Walker::visit(function);
  }

  const Names& names_;
  Dictionary dictionary_;
  std::set<std::pair<const syntax::Function*, std::string_view>> locals_;
};

bool stands_for_nil(std::string_view name, const Uses& uses) {
  constexpr std::array<std::string_view, 7> kNamesForNil = {"__",   "nl",   "nul",      "null",
                                                            "nill", "none", "undefined"};
  if (uses.first(Use::kNeeded) != nullptr) return false;
  return name.size() == 1 || std::ranges::count(kNamesForNil, name) != 0;
}

}  // namespace

Warnings find_unset_globals(const Subject& cart) {
  const Names& names = cart.names;
  const Alternatives alternatives(cart);
  Warnings warnings;
  const auto examine = [&](std::string_view name, const Uses& uses, bool is_member) {
    const Read& first = uses.reads.front();
    if (first.position.hidden || stands_for_nil(name, uses)) return;
    const bool is_in_a_table = is_member || names.globals_are_a_table;
    const Absence absence = {.name = name,
                             .uses = uses,
                             .may_be_computed = is_in_a_table && !cart.types.is_always_nil(name),
                             .meant = alternatives.likeliest(name, first, is_member)};
    const std::optional<syntax::Position> place = place_of_mistake(absence, cart);
    if (!place || place->hidden) return;
    const std::string hint = alternatives.is_local_near(name, first)
                                 ? "; the local of that name is not in scope here"
                                 : did_you_mean(absence.meant);
    warnings.push_back({place->offset, "global " + in_quotes(name) + " is never set" + hint});
  };
  for (const auto& [name, uses] : names.globals) {
    if (!names.sets_global(name)) examine(name, uses, /*is_member=*/false);
  }
  for (const auto& [name, uses] : names.members) {
    if (!names.sets_member(name)) examine(name, uses, /*is_member=*/true);
  }
  return warnings;
}

}  // namespace cw::check
