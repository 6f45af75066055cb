#include "compiler/emit/declarations.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>
#include <ranges>
#include <utility>

namespace cw::emit {
namespace {

class Declarer {
 public:
  explicit Declarer(Variables& variables)
      : variables_(variables), homes_(variables.size()), is_bound_(variables.size()) {}

  void declare(Statements& body) {
    survey(body, {});
    for (VariableId id = 0; id < variables_.size(); ++id) {
      if (homes_[id] && !is_bound_[id] && !variables_[id].is_parameter)
        scopes_[homes_[id]->scope].declared.emplace(homes_[id]->index, id);
    }
    // Inner scopes go first, since changing a list moves the lists inside it.
    for (size_t scope = scopes_.size(); scope-- > 0;) {
      add_declarations(scopes_[scope]);
    }
  }

 private:
  using Form = Statement::Form;

  // A statement, by its list and its place there.
  struct Place {
    size_t scope = 0;
    size_t index = 0;
  };

  struct Scope {
    Statements* statements;
    Place within;  // The statement that holds it.
    bool is_open = true;
    std::multimap<size_t, VariableId> declared = {};  // By the first statement that needs each.
    std::map<size_t, size_t> forward_jumps = {};      // From a statement to the farthest label.
  };

  // The statement that holds `place`, in the innermost list that is still being surveyed.
  Place in_open_scope(Place place) const {
    while (!scopes_[place.scope].is_open) {
      place = scopes_[place.scope].within;
    }
    return place;
  }

  void survey(Statements& statements, Place within) {
    if (statements.empty()) return;
    const size_t scope = scopes_.size();
    scopes_.push_back({&statements, within});
    for (Place here = {scope, 0}; here.index < statements.size(); ++here.index) {
      Statement& statement = statements[here.index];
      const auto note = [&](VariableId id) {
        homes_[id] = in_open_scope(homes_[id].value_or(here));
      };
      for_each_read(statement, note);
      for (const VariableId id : statement.variables) {
        note(id);
        if (statement.form == Form::kFor) is_bound_[id] = true;
      }
      if (statement.form == Form::kGoto) first_jumps_.try_emplace(statement.number, here);
      if (statement.form == Form::kLabel && first_jumps_.contains(statement.number)) {
        const Place jump = in_open_scope(first_jumps_.at(statement.number));
        scopes_[scope].forward_jumps[jump.index] = here.index;
      }
      survey(statement.body, here);
      survey(statement.otherwise, here);
    }
    scopes_[scope].is_open = false;
  }

  // A `goto` may not pass a declaration. For each statement, this is the last one at or before it
  // that a declaration can stand in front of.
  static std::vector<size_t> places_for_declarations(const Scope& scope) {
    std::vector<size_t> places(scope.statements->size());
    std::iota(places.begin(), places.end(), 0);
    size_t passed_until = 0;
    for (size_t index = 1; index < places.size(); ++index) {
      if (const auto jump = scope.forward_jumps.find(index - 1); jump != scope.forward_jumps.end())
        passed_until = std::max(passed_until, jump->second);
      if (index <= passed_until) places[index] = places[index - 1];
    }
    return places;
  }

  void add_declarations(const Scope& scope) {
    Statements& statements = *scope.statements;
    const std::vector<size_t> places = places_for_declarations(scope);
    std::multimap<size_t, VariableId> early;
    for (const auto& [index, id] : scope.declared) {
      Statement& first = statements[index];
      if (places[index] == index && first.assigns(id) && !mentions(*first.value, id)) {
        first.declares = true;
      } else {
        early.emplace(places[index], id);
      }
    }
    Statements done;
    for (size_t index = 0; index < statements.size(); ++index) {
      bind_loop_variables(statements[index]);
      for (auto [each, end] = early.equal_range(index); each != end; ++each) {
        done.push_back({Form::kDeclare, statements[index].origin, {}, {each->second}});
      }
      done.push_back(std::move(statements[index]));
    }
    statements = std::move(done);
  }

  // If the body only copies a loop variable into another, the `for` declares that other one
  // instead.
  void bind_loop_variables(Statement& loop) {
    if (loop.form != Form::kFor) return;
    for (VariableId& given : loop.variables) {
      const auto first = std::views::take(loop.body, std::ssize(loop.variables));
      const auto copy = std::ranges::find_if(first, [&](const Statement& each) {
        return each.declares && mentions(*each.value, given) && only_widens(*each.value);
      });
      if (copy == first.end() || variables_[given].reads != 1) continue;
      given = copy->variables.front();
      loop.body.erase(copy);
    }
  }

  static bool only_widens(const Expression& copy) {
    if (copy.form != Expression::Form::kConversion) return copy.is_variable();
    const Expression& source = copy.operands.front();
    return source.is_variable() && converts_unasked(source.representation, copy.representation);
  }

  Variables& variables_;
  std::vector<Scope> scopes_;
  std::vector<std::optional<Place>> homes_;  // The statement with each variable's first mention.
  std::vector<bool> is_bound_;               // By a `for`, which declares it.
  std::map<int32_t, Place> first_jumps_;     // To each label.
};

}  // namespace

void declare_variables(Statements& body, Variables& variables) {
  Declarer(variables).declare(body);
}

}  // namespace cw::emit
