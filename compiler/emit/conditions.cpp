#include "compiler/emit/conditions.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <span>
#include <utility>

#include "compiler/emit/folding.h"
#include "compiler/ir/flow.h"

namespace cw::emit {
namespace {

using Exit = Node::Exit;

void append(Statements& to, Statements from) { std::ranges::move(from, std::back_inserter(to)); }

// Takes the charges off the end, and returns their sum.
int32_t take_last_charges(Statements& statements) {
  int32_t cycles = 0;
  for (; !statements.empty() && statements.back().is_charge(); statements.pop_back()) {
    cycles += statements.back().number;
  }
  return cycles;
}

bool fit_in_an_expression(std::span<const Statement> statements) {
  return std::ranges::all_of(statements, [](const Statement& each) {
    return each.is_charge() || each.form == Statement::Form::kEvaluate;
  });
}

// `last`, evaluated after statements that fit in an expression.
Expression after(Statements first, Expression last) {
  const int32_t cycles = take_last_charges(first);
  if (cycles != 0 && !ir::must_keep_order(all_effects(last), ir::effect::kCharges)) {
    last = charged(cycles, std::move(last));
  } else if (cycles != 0) {
    first.push_back({.form = Statement::Form::kCharge, .number = cycles});
  }
  if (first.empty()) return last;
  Expression sequence = {.form = Expression::Form::kSequence,
                         .representation = last.representation};
  for (Statement& each : first) {
    sequence.operands.push_back(
        each.is_charge()
            ? with_effects(call("charge", {integer(each.number)}, Representation::kOther),
                           ir::effect::kCharges)
            : std::move(*each.value));
  }
  sequence.operands.push_back(std::move(last));
  return sequence;
}

// Takes the nodes in order onto a stack, and joins those at its top while it can, much as a parser
// reduces. Each of the rules below finds the nodes that it joins side by side.
class Joiner {
 public:
  Joiner(Nodes& nodes, Variables& variables)
      : nodes_(nodes), variables_(variables), entries_(nodes.size()) {}

  void join() {
    std::vector<ir::Flow::Blocks> successors;
    for (const Node& node : nodes_) {
      successors.push_back(node.targets);
    }
    const ir::Flow flow(std::move(successors));
    for (size_t id = 0; id < nodes_.size(); ++id) {
      entries_[id] = flow.predecessors(id).size();
      if (flow.is_reached(id)) waiting_.push_back(id);
    }
    std::ranges::reverse(waiting_);
    absorb_charges_on_edges(flow);

    while (!waiting_.empty()) {
      stack_.push_back(waiting_.back());
      waiting_.pop_back();
      while (join_straight() || join_tests() || join_choice()) {
      }
    }
    renumber();
  }

 private:
  Node& top(size_t depth) { return nodes_[stack_[stack_.size() - 1 - depth]]; }
  size_t top_id(size_t depth) const { return stack_[stack_.size() - 1 - depth]; }

  // Whether the node at that depth has one way in, from the node at depth `from`.
  bool only_follows(size_t depth, size_t from) {
    return stack_.size() > from && entries_[top_id(depth)] == 1 &&
           std::ranges::count(top(from).targets, top_id(depth)) == 1;
  }

  static Expression leading_to(size_t target, Node& branch) {
    Expression condition = std::move(branch.condition());
    return branch.targets.front() == target ? condition : negate(std::move(condition));
  }

  static size_t other_target(const Node& branch, size_t target) {
    return branch.targets[branch.targets.front() == target ? 1 : 0];
  }

  // A node that only charges cycles on one side of a test is removed. The test's condition makes
  // that charge instead.
  void absorb_charges_on_edges(const ir::Flow& flow) {
    std::erase_if(waiting_, [&](size_t id) {
      Node& edge = nodes_[id];
      if (edge.exit != Exit::kJump || edge.targets.front() != id + 1 || entries_[id] != 1 ||
          !std::ranges::all_of(edge.statements, &Statement::is_charge)) {
        return false;
      }
      Node& test = nodes_[flow.predecessors(id).front()];
      if (test.exit != Exit::kBranch || other_target(test, id) == id + 1) return false;
      const auto is_its_own = [&](const Statement& charge) {
        return charge.origin.statement == test.statements.back().origin.statement;
      };
      if (!std::ranges::all_of(edge.statements, is_its_own)) return false;
      const bool side = test.targets.front() == id;
      if (const int32_t cycles = take_last_charges(edge.statements))
        test.condition() = charged_on(side, cycles, std::move(test.condition()));
      test.targets[side ? 0 : 1] = id + 1;
      return true;
    });
  }

  // a; b
  bool join_straight() {
    if (!only_follows(0, 1) || top(1).exit != Exit::kJump) return false;
    append(top(1).statements, std::move(top(0).statements));
    top(1).exit = top(0).exit;
    top(1).targets = top(0).targets;
    stack_.pop_back();
    return true;
  }

  // Whether `if (a) { if (b) ... }` would need a `goto` to reach the node that both tests lead to.
  bool needs_goto(size_t shared) const {
    if (waiting_.empty() || shared == waiting_.back() || shared < top_id(0)) return true;
    const Node& before = nodes_[*std::ranges::upper_bound(waiting_, shared, std::greater())];
    return before.exit == Exit::kJump && before.targets.front() > shared;
  }

  // a || b, where both tests lead to one node if they hold. Its negation is !a && !b.
  bool join_tests() {
    if (!only_follows(0, 1) || top(1).exit != Exit::kBranch || top(0).exit != Exit::kBranch)
      return false;
    Node& first = top(1);
    Node& second = top(0);
    const size_t shared = other_target(first, top_id(0));
    const bool is_one_statement =
        first.statements.back().origin.statement == second.statements.back().origin.statement;
    if (!is_one_statement || std::ranges::count(second.targets, shared) != 1) return false;

    fold_temporaries(second.statements, variables_);
    const bool is_inline =
        fit_in_an_expression(std::span(second.statements).first(second.statements.size() - 1)) &&
        node_count(first.condition()) + node_count(second.condition()) < 2 * kLargestExpression;
    if (!is_inline && !needs_goto(shared)) return false;

    // The condition reads best if it is true on the way to the node that comes next.
    const size_t other = other_target(second, shared);
    const bool is_or = !waiting_.empty() && waiting_.back() == shared;
    Expression left = leading_to(is_or ? shared : top_id(0), first);
    Expression right = leading_to(is_or ? shared : other, second);
    second.statements.pop_back();
    if (is_inline) {
      first.condition() =
          infix(std::move(left), is_or ? "||" : "&&",
                after(std::move(second.statements), std::move(right)), Representation::kBool);
    } else {
      carry_in_flag(first.statements, std::move(left), is_or, std::move(second.statements),
                    std::move(right));
    }
    first.targets = is_or ? std::vector{shared, other} : std::vector{other, shared};
    --entries_[shared];
    stack_.pop_back();
    return true;
  }

  // holds = left; if (holds) { between; holds = right; }
  void carry_in_flag(Statements& statements, Expression left, bool is_or, Statements between,
                     Expression right) {
    Statement test = std::move(statements.back());
    statements.pop_back();
    const bool is_flag = left.is_variable() && left.variable >= first_flag_;
    if (!is_flag) {
      variables_.push_back(
          {.name = "holds", .representation = Representation::kBool, .is_temporary = true});
    }
    const VariableId id = is_flag ? left.variable : static_cast<VariableId>(variables_.size() - 1);
    const Expression flag = mention(id, Representation::kBool);
    if (!is_flag)
      statements.push_back({Statement::Form::kAssign, test.origin, std::move(left), {id}});
    between.push_back({Statement::Form::kAssign, test.origin, std::move(right), {id}});
    variables_[id].writes += is_flag ? 1 : 2;
    variables_[id].reads += is_flag ? 1 : 2;
    statements.push_back({.form = Statement::Form::kIf,
                          .origin = test.origin,
                          .value = is_or ? negate(flag) : flag,
                          .body = std::move(between)});
    test.value = flag;
    statements.push_back(std::move(test));
  }

  // The assignment that ends the node, if all the rest of it fits in an expression.
  Statement* only_assignment(Node& arm) {
    fold_temporaries(arm.statements, variables_);
    Statements& all = arm.statements;
    const auto last = std::ranges::find_if_not(all.rbegin(), all.rend(), &Statement::is_charge);
    if (last == all.rend() || last->form != Statement::Form::kAssign) return nullptr;
    return fit_in_an_expression(std::span(all.begin(), last.base() - 1)) ? &*last : nullptr;
  }

  static Expression value_of(Node& arm) {
    const int32_t cycles = take_last_charges(arm.statements);
    Expression value = std::move(*arm.statements.back().value);
    value.is_implicit = false;
    arm.statements.pop_back();
    value = after(std::move(arm.statements), std::move(value));
    return cycles == 0 ? value : charged(cycles, std::move(value));
  }

  // `a ? b : a` is `a && b`, and `a ? a : b` is `a || b`.
  Expression choose(Expression condition, Expression if_so, Expression if_not) {
    if (condition.form == Expression::Form::kPrefix)
      return choose(negate(std::move(condition)), std::move(if_not), std::move(if_so));
    if (condition.is_variable() &&
        (if_so.is(condition.variable) || if_not.is(condition.variable))) {
      const bool is_and = if_not.is(condition.variable);
      --variables_[condition.variable].reads;
      return infix(std::move(condition), is_and ? "&&" : "||", std::move(is_and ? if_so : if_not),
                   Representation::kBool);
    }
    const Representation representation = if_so.representation;
    return {Expression::Form::kChoice,
            {},
            {std::move(condition), std::move(if_so), std::move(if_not)},
            representation};
  }

  // x = a ? b : c
  bool join_choice() {
    if (!only_follows(0, 2) || !only_follows(1, 2) || top(2).exit != Exit::kBranch ||
        top(0).exit != Exit::kJump || top(1).exit != Exit::kJump ||
        top(0).targets != top(1).targets) {
      return false;
    }
    Node& test = top(2);
    const Origin origin = test.statements.back().origin;
    const auto is_part_of_it = [&](const Node& arm) {
      return !arm.statements.empty() && arm.statements.back().origin.statement == origin.statement;
    };
    if (!is_part_of_it(top(0)) || !is_part_of_it(top(1))) return false;
    const Statement* first = only_assignment(top(1));
    const Statement* second = only_assignment(top(0));
    if (first == nullptr || second == nullptr || first->variables != second->variables ||
        node_count(*first->value) + node_count(*second->value) > kLargestExpression) {
      return false;
    }

    const VariableId result = first->variables.front();
    Expression choice = choose(leading_to(top_id(1), test), value_of(top(1)), value_of(top(0)));
    test.statements.back() = {Statement::Form::kAssign, origin, std::move(choice), {result}};
    --variables_[result].writes;
    test.exit = Exit::kJump;
    test.targets = top(0).targets;
    --entries_[test.targets.front()];
    stack_.resize(stack_.size() - 2);
    return true;
  }

  void renumber() {
    Nodes kept;
    for (const size_t id : stack_) {
      Node& node = kept.emplace_back(std::move(nodes_[id]));
      for (size_t& target : node.targets) {
        target = std::ranges::lower_bound(stack_, target) - stack_.begin();
      }
    }
    nodes_ = std::move(kept);
  }

  Nodes& nodes_;
  Variables& variables_;
  size_t first_flag_ = variables_.size();
  std::vector<size_t> entries_;  // How many edges lead to each node.
  std::vector<size_t> waiting_;  // Descending.
  std::vector<size_t> stack_;    // Ascending.
};

}  // namespace

void join_conditions(Nodes& nodes, Variables& variables) { Joiner(nodes, variables).join(); }

}  // namespace cw::emit
