#include "compiler/emit/folding.h"

#include <algorithm>
#include <utility>

namespace cw::emit {
namespace {

// How many statements a value may be carried past. It keeps the time linear.
constexpr size_t kFarthestMove = 32;
// An expression this small, such as the read of a global, may go into one of any size.
constexpr size_t kSmallExpression = 3;
// But not if it brings temporaries of its own. A long sum is a chain of such, and each link would
// search all those before it.
constexpr size_t kLargestChain = 8 * kLargestExpression;

// A value whose evaluation is to be moved later.
class Move {
 public:
  explicit Move(const Expression& value) : value_(value), effects_(all_effects(value)) {
    for_each_node(value, [this](const Expression& each) {
      if (each.is_checked) checked_.push_back(each.variable);
    });
  }

  bool can_pass(const Statement& statement) const {
    if (statement.is_charge()) return !ir::must_keep_order(effects_, ir::effect::kCharges);
    if (statement.form == Statement::Form::kAssign && mentions(value_, statement.variables.front()))
      return false;
    return can_pass(statement.value.value());
  }

  // Whether it can stand for `variable` in `reader`, which mentions that once.
  bool can_replace(VariableId variable, const Expression& reader) const {
    if (reader.is(variable)) return true;
    const Expressions& operands = reader.operands;
    size_t holder = 0;
    while (!mentions(operands[holder], variable)) {
      ++holder;
    }
    if (is_conditional(reader, holder) && ir::are_observable(effects_)) return false;
    for (size_t other = 0; other < operands.size(); ++other) {
      if (other != holder && !is_sequenced(reader, holder, other) && !can_pass(operands[other]))
        return false;
    }
    return can_replace(variable, operands[holder]);
  }

 private:
  static bool is_conditional(const Expression& parent, size_t operand) {
    const bool chooses =
        parent.form == Expression::Form::kChoice || parent.is_infix("&&") || parent.is_infix("||");
    return chooses && operand != 0;
  }

  // Whether C++ promises to evaluate the operand `first` before `second`.
  static bool is_sequenced(const Expression& parent, size_t first, size_t second) {
    if (parent.is_infix("=")) return first > second;
    if (parent.form == Expression::Form::kMethod) return first == 0;
    const bool goes_in_order = parent.form == Expression::Form::kList ||
                               parent.form == Expression::Form::kSequence ||
                               is_conditional(parent, second);
    return goes_in_order && first < second;
  }

  bool can_pass(const Expression& other) const {
    const auto is_relied_on = [&](VariableId checked) { return mentions(other, checked); };
    return !ir::must_keep_order(effects_, all_effects(other)) &&
           std::ranges::none_of(checked_, is_relied_on);
  }

  const Expression& value_;
  ir::Effects effects_;
  std::vector<VariableId> checked_;
};

// A conversion of the value may cancel one in the reader.
void substitute(Expression& reader, VariableId variable, Expression value) {
  if (reader.is(variable)) {
    value.is_implicit = reader.is_implicit;
    reader = std::move(value);
    return;
  }
  const auto holder = std::ranges::find_if(
      reader.operands, [variable](const Expression& each) { return mentions(each, variable); });
  substitute(*holder, variable, std::move(value));
  if (reader.form == Expression::Form::kConversion) {
    const auto redo = reader.is_implicit ? convert_implicitly : convert;
    reader = redo(std::move(*holder), reader.representation);
  } else if (reader.form == Expression::Form::kPrefix && reader.text == "!") {
    reader = negate(std::move(*holder));
  }
}

class Folder {
 public:
  Folder(Statements& statements, Variables& variables)
      : statements_(statements), variables_(variables), is_gone_(statements.size()) {}

  // Backward, so that a statement has taken in its operands before it is itself moved.
  void fold() {
    for (size_t at = statements_.size(); at-- > 0;) {
      if (!is_gone_[at]) drop_if_unread(at);
      if (!is_gone_[at] && statements_[at].value) fold_into(at);
    }
    Statements kept;
    for (size_t at = 0; at < statements_.size(); ++at) {
      if (is_gone_[at]) continue;
      if (!kept.empty() && kept.back().is_charge() && statements_[at].is_charge()) {
        kept.back().number += statements_[at].number;
      } else {
        kept.push_back(std::move(statements_[at]));
      }
    }
    statements_ = std::move(kept);
  }

 private:
  void drop_if_unread(size_t at) {
    Statement& statement = statements_[at];
    if (statement.form != Statement::Form::kAssign) return;
    Variable& target = variables_[statement.variables.front()];
    if (target.reads != 0) return;
    --target.writes;
    if (ir::are_observable(all_effects(*statement.value))) {
      statement = {Statement::Form::kEvaluate, statement.origin,
                   only_for_effects(std::move(*statement.value))};
      return;
    }
    for_each_read(statement, [this](VariableId read) { --variables_[read].reads; });
    is_gone_[at] = true;
  }

  bool is_single_use(VariableId id) const {
    const Variable& variable = variables_[id];
    return variable.is_temporary && variable.writes == 1 && variable.reads == 1;
  }

  size_t count_single_uses(const Statement& statement) const {
    size_t count = 0;
    for_each_read(statement, [&](VariableId read) { count += is_single_use(read) ? 1 : 0; });
    return count;
  }

  void fold_into(size_t at) {
    Expression& reader = *statements_[at].value;
    size_t size = node_count(reader);
    size_t wanted = count_single_uses(statements_[at]);
    std::vector<const Statement*> between;
    for (size_t from = at; from-- > 0 && wanted != 0 && between.size() < kFarthestMove;) {
      if (is_gone_[from]) continue;
      Statement& earlier = statements_[from];
      if (earlier.form == Statement::Form::kIf) return;
      const bool is_wanted = earlier.form == Statement::Form::kAssign &&
                             is_single_use(earlier.variables.front()) &&
                             mentions(reader, earlier.variables.front());
      wanted -= is_wanted ? 1 : 0;
      if (!is_wanted || !can_fold(earlier, between, reader, size)) {
        between.push_back(&earlier);
        continue;
      }
      const VariableId temporary = earlier.variables.front();
      size += node_count(*earlier.value) - 1;
      wanted += count_single_uses(earlier);
      substitute(reader, temporary, std::move(*earlier.value));
      variables_[temporary].writes = variables_[temporary].reads = 0;
      is_gone_[from] = true;
    }
  }

  bool can_fold(const Statement& definition, const std::vector<const Statement*>& between,
                const Expression& reader, size_t reader_size) const {
    const size_t size = node_count(*definition.value);
    if (size > kSmallExpression && reader_size + size > kLargestExpression) return false;
    if (reader_size + size > kLargestChain && count_single_uses(definition) != 0) return false;
    const Move move(*definition.value);
    return std::ranges::all_of(between,
                               [&](const Statement* each) { return move.can_pass(*each); }) &&
           move.can_replace(definition.variables.front(), reader);
  }

  Statements& statements_;
  Variables& variables_;
  std::vector<bool> is_gone_;
};

}  // namespace

void count_mentions(const Nodes& nodes, Variables& variables) {
  for (Variable& variable : variables) {
    variable.writes = variable.is_parameter ? 1 : 0;
    variable.reads = 0;
  }
  for (const Node& node : nodes) {
    for_each_statement(node.statements, [&](const Statement& statement) {
      for_each_read(statement, [&](VariableId read) { ++variables[read].reads; });
      for (const VariableId written : statement.variables) {
        ++variables[written].writes;
      }
    });
  }
}

void fold_temporaries(Statements& statements, Variables& variables) {
  Folder(statements, variables).fold();
}

}  // namespace cw::emit
