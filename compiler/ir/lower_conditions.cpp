// Comparisons, and `and`, `or` and `not` as branches.

#include "compiler/ir/costs.h"
#include "compiler/ir/lowering.h"

namespace cw::ir {
namespace {

using syntax::BinaryOperator;

const syntax::Expression& unwrap(const syntax::Expression& expression) {
  const auto* wrapped = std::get_if<syntax::Parenthesized>(&expression.node);
  return wrapped == nullptr ? expression : unwrap(*wrapped->inner);
}

const syntax::Binary* as_binary(const syntax::Expression& expression, BinaryOperator op) {
  const auto* binary = std::get_if<syntax::Binary>(&unwrap(expression).node);
  return binary != nullptr && binary->op == op ? binary : nullptr;
}

bool is_comparison(BinaryOperator op) {
  return op >= BinaryOperator::kEqual && op <= BinaryOperator::kGreaterEqual;
}

}  // namespace

Operand Lowering::compare(const syntax::Binary& comparison, syntax::Position position) {
  const auto [left, right] = operands(*comparison.left, *comparison.right);
  builder_.owe(cost::kInstruction);
  const auto test = [&](Op op, std::vector<Operand> tested, bool is_mirrored = false) {
    return builder_.compute({.op = op,
                             .operands = std::move(tested),
                             .site = site(position),
                             .is_mirrored = is_mirrored});
  };
  switch (comparison.op) {
    case BinaryOperator::kLess:
      return test(Op::kLess, {left, right});
    case BinaryOperator::kLessEqual:
      return test(Op::kLessEqual, {left, right});
    case BinaryOperator::kGreater:
      return test(Op::kLess, {right, left}, true);
    case BinaryOperator::kGreaterEqual:
      return test(Op::kLessEqual, {right, left}, true);
    default:
      if (right.source == Operand::Source::kNil) return test(Op::kIsNil, {left});
      return test(Op::kEqual, {left, right});
  }
}

Operand Lowering::tested(const Expression& expression, int32_t cycles_if_constant) {
  const OnLineOf line(*this, expression);
  const Operand result = value(expression);
  builder_.owe(result.is_constant() ? cycles_if_constant : cost::kInstruction);
  return result;
}

void Lowering::jump_if(bool truth, const Expression& condition, Label label) {
  const Expression& bare = unwrap(condition);
  const auto* unary = std::get_if<syntax::Unary>(&bare.node);
  const auto* binary = std::get_if<syntax::Binary>(&bare.node);
  if (unary != nullptr && unary->op == syntax::UnaryOperator::kNot) {
    jump_if(!truth, *unary->operand, label);
  } else if (binary != nullptr && is_comparison(binary->op)) {
    const bool is_negated = binary->op == BinaryOperator::kNotEqual;
    std::optional<OnLineOf> line(std::in_place, *this, bare);
    const Operand holds = compare(*binary, bare.position);
    line.reset();
    builder_.jump_if(truth != is_negated, holds, label);
  } else if (const auto* either =
                 as_binary(bare, truth ? BinaryOperator::kOr : BinaryOperator::kAnd)) {
    jump_if(truth, *either->left, label);
    jump_if(truth, *either->right, label);
  } else if (const auto* both =
                 as_binary(bare, truth ? BinaryOperator::kAnd : BinaryOperator::kOr)) {
    const Label decided = builder_.new_label();
    jump_if(!truth, *both->left, decided);
    jump_if(truth, *both->right, label);
    builder_.place(decided);
  } else {
    builder_.jump_if(truth, tested(bare, 0), label);
  }
}

// No falsy value reaches the result, so `a and b or c` has only the types of b and c.
void Lowering::yield_if_truthy(const Expression& expression, Register result, Label done) {
  if (const syntax::Binary* either = as_binary(expression, BinaryOperator::kOr)) {
    yield_if_truthy(*either->left, result, done);
    yield_if_truthy(*either->right, result, done);
    return;
  }
  const Label next = builder_.new_label();
  if (const syntax::Binary* both = as_binary(expression, BinaryOperator::kAnd)) {
    jump_if(false, *both->left, next);
    yield_if_truthy(*both->right, result, done);
  } else {
    const Operand candidate = tested(expression, cost::kInstruction + cost::kMove);
    builder_.jump_if(false, candidate, next);
    builder_.add(copy(result, candidate));
    builder_.jump(done);
  }
  builder_.place(next);
}

Operand Lowering::logical(const syntax::Binary& binary) {
  const Register result = function_.new_register();
  const Label done = builder_.new_label();
  if (binary.op == BinaryOperator::kOr) {
    yield_if_truthy(*binary.left, result, done);
  } else {
    const Label go_on = builder_.new_label();
    const Operand left = tested(*binary.left, cost::kInstruction);
    builder_.jump_if(true, left, go_on);
    builder_.add(copy(result, left));
    builder_.jump(done);
    builder_.place(go_on);
  }
  builder_.move(result, loaded(*binary.right));
  builder_.place(done);
  return Operand::of(result);
}

}  // namespace cw::ir
