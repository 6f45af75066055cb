#include "compiler/bench/invariants.h"

#include <algorithm>

#include "compiler/syntax/walk.h"
#include "runtime/lua/p8scii.h"

namespace cw::bench {
namespace {

using syntax::Expression;

// Of a variable, or of the field that `a.b` names.
std::string name_of(const Expression& expression) {
  const Expression::Node& node = expression.node;
  if (const auto* local = std::get_if<syntax::LocalName>(&node)) return local->variable->name;
  if (const auto* free = std::get_if<syntax::FreeName>(&node)) return free->name;
  const auto* index = std::get_if<syntax::Index>(&node);
  const auto* key = index == nullptr ? nullptr : std::get_if<syntax::String>(&index->key->node);
  return key == nullptr ? "" : key->value;
}

bool is_pure_builtin(const Expression& callee) {
  const auto* local = std::get_if<syntax::LocalName>(&callee.node);
  if (local == nullptr || local->variable->origin != syntax::Variable::Origin::kBuiltin ||
      local->variable->is_reassigned) {
    return false;
  }
  const std::optional<ir::BuiltinId> id = ir::find_builtin(local->variable->name);
  return id && ir::builtins()[*id].effects == lib::Effects::kPure;
}

std::string spelling(const syntax::Call& call) {
  const bool is_simple = call.arguments.size() == 1 && !name_of(call.arguments.front()).empty();
  return lua::p8scii_to_utf8(name_of(*call.callee) + "(" +
                             (is_simple ? name_of(call.arguments.front()) : "...") + ")");
}

}  // namespace

class Invariants::Changes : public syntax::Walker {
 public:
  explicit Changes(Invariants& loop) : loop_(loop) {}

  using Walker::visit;

  void visit(const syntax::Statement& statement) override {
    if (const auto* assign = std::get_if<syntax::Assign>(&statement.node)) {
      for (const Expression& target : assign->targets) {
        loop_.assigned_names_.insert(name_of(target));
      }
    } else if (const auto* compound = std::get_if<syntax::CompoundAssign>(&statement.node)) {
      loop_.assigned_names_.insert(name_of(compound->target));
    }
    Walker::visit(statement);
  }

  void visit(const Expression& expression) override {
    if (name_of(expression) == "yield") loop_.yields_ = true;
    Walker::visit(expression);
  }

 private:
  Invariants& loop_;
};

class Invariants::Calls : public syntax::Walker {
 public:
  explicit Calls(const Invariants& loop) : loop_(loop) {}

  using Walker::visit;

  void visit(const syntax::Function& /*runs_elsewhere*/) override {}

  void visit(const Expression& expression) override {
    const auto* call = std::get_if<syntax::Call>(&expression.node);
    if (call != nullptr && loop_.holds(expression)) {
      found.push_back(spelling(*call));
    } else {
      Walker::visit(expression);
    }
  }

  std::vector<std::string> found;

 private:
  const Invariants& loop_;
};

Invariants::Invariants(const Outline& outline, uint32_t loop, const std::set<uint32_t>& callees)
    : start_(outline.loops[loop].statements.front().position.offset),
      globals_are_a_table_(
          outline.functions[outline.places[outline.loops[loop].head].function].has_environment) {
  Changes changes(*this);
  for (const syntax::Statement& statement : outline.loops[loop].statements) {
    changes.visit(statement);
  }
  for (const uint32_t callee : callees) {
    if (callee != kMainLoop) changes.visit(*outline.functions[callee].source);
  }
}

std::vector<std::string> Invariants::calls_at(const Outline::Place& place) const {
  Calls calls(*this);
  if (place.condition != nullptr) calls.visit(*place.condition);
  if (place.statement != nullptr) {
    const auto has_blocks = [](const auto& node) {
      return requires { node.body; } || requires { node.branches; };
    };
    if (!std::visit(has_blocks, place.statement->node)) calls.visit(*place.statement);
  }
  return calls.found;
}

bool Invariants::holds(const Expression& expression) const {
  const Expression::Node& node = expression.node;
  if (const auto* local = std::get_if<syntax::LocalName>(&node)) {
    const syntax::Variable& variable = *local->variable;
    const bool is_shared = variable.is_captured && variable.is_reassigned;
    return variable.position.offset < start_ && !assigned_names_.contains(variable.name) &&
           !(is_shared && yields_);
  }
  if (const auto* free = std::get_if<syntax::FreeName>(&node)) {
    return free->environment->origin == syntax::Variable::Origin::kEnvironment &&
           !assigned_names_.contains(free->name) && !yields_ && !globals_are_a_table_;
  }
  if (const auto* wrapped = std::get_if<syntax::Parenthesized>(&node))
    return holds(*wrapped->inner);
  if (const auto* unary = std::get_if<syntax::Unary>(&node)) {
    return unary->op == syntax::UnaryOperator::kNegate && holds(*unary->operand);
  }
  if (const auto* binary = std::get_if<syntax::Binary>(&node)) {
    return holds(*binary->left) && holds(*binary->right);
  }
  if (const auto* call = std::get_if<syntax::Call>(&node)) {
    return is_pure_builtin(*call->callee) &&
           std::ranges::all_of(call->arguments, [this](const auto& each) { return holds(each); });
  }
  return std::holds_alternative<syntax::Number>(node);
}

}  // namespace cw::bench
