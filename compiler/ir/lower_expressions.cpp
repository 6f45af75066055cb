// Expressions that give one value.

#include <utility>

#include "compiler/ir/costs.h"
#include "compiler/ir/lowering.h"
#include "runtime/lua/arithmetic.h"

namespace cw::ir {
namespace {

using syntax::BinaryOperator;
using syntax::UnaryOperator;

Name event_of(BinaryOperator op) {
  switch (op) {
    case BinaryOperator::kAdd:
      return Name::kAdd;
    case BinaryOperator::kSubtract:
      return Name::kSubtract;
    case BinaryOperator::kMultiply:
      return Name::kMultiply;
    case BinaryOperator::kDivide:
      return Name::kDivide;
    case BinaryOperator::kFloorDivide:
      return Name::kFloorDivide;
    case BinaryOperator::kModulo:
      return Name::kModulo;
    case BinaryOperator::kPower:
      return Name::kPower;
    case BinaryOperator::kBitAnd:
      return Name::kAnd;
    case BinaryOperator::kBitOr:
      return Name::kOr;
    case BinaryOperator::kBitXor:
      return Name::kXor;
    case BinaryOperator::kShiftLeft:
      return Name::kShiftLeft;
    case BinaryOperator::kShiftRight:
      return Name::kShiftRight;
    case BinaryOperator::kShiftRightLogical:
      return Name::kShiftRightLogical;
    case BinaryOperator::kRotateLeft:
      return Name::kRotateLeft;
    case BinaryOperator::kRotateRight:
      return Name::kRotateRight;
    default:
      return Name::kNone;
  }
}

Name event_of(UnaryOperator op) {
  switch (op) {
    case UnaryOperator::kNegate:
      return Name::kNegate;
    case UnaryOperator::kBitNot:
      return Name::kNot;
    case UnaryOperator::kPeek:
      return Name::kPeek;
    case UnaryOperator::kPeek2:
      return Name::kPeek2;
    default:
      return Name::kPeek4;
  }
}

bool is_nil_or_boolean(const syntax::Expression& expression) {
  return std::holds_alternative<syntax::Nil>(expression.node) ||
         std::holds_alternative<syntax::Boolean>(expression.node);
}

}  // namespace

Operand Lowering::value(const Expression& expression) {
  const OnLineOf line(*this, expression);
  const Expression::Node& node = expression.node;
  if (std::holds_alternative<syntax::Nil>(node)) return {};
  if (const auto* boolean = std::get_if<syntax::Boolean>(&node))
    return Operand::boolean(boolean->value);
  if (const auto* number = std::get_if<syntax::Number>(&node))
    return Operand::number(number->value);
  if (const auto* string = std::get_if<syntax::String>(&node))
    return symbols_.string(string->value);
  if (const auto* wrapped = std::get_if<syntax::Parenthesized>(&node))
    return value(*wrapped->inner);
  if (const auto* function = std::get_if<syntax::Closure>(&node))
    return closure(*function->function);
  if (const auto* constructor = std::get_if<syntax::Table>(&node)) return table(*constructor);
  if (const auto* operation = std::get_if<syntax::Unary>(&node))
    return unary(*operation, expression.position);
  if (const auto* operation = std::get_if<syntax::Binary>(&node))
    return binary(*operation, expression.position);
  if (expression.is_multi_valued()) return builder_.compute(producer(expression));
  return load(place(expression));
}

Operand Lowering::loaded(const Expression& expression) {
  const OnLineOf line(*this, expression);
  const Operand result = value(expression);
  const bool is_literal = result.constant_number() || result.source == Operand::Source::kString;
  if (is_nil_or_boolean(expression)) {
    builder_.owe(cost::kInstruction);
  } else if (is_literal || is_own_local(expression)) {
    builder_.owe(cost::kMove);
  }
  return result;
}

Operand Lowering::temporary(Operand value) {
  return builder_.compute({.op = Op::kCopy, .operands = {value}});
}

// Lua's bytecode reads a local at the operator itself, so a call on the right may change it first.
std::pair<Operand, Operand> Lowering::operands(const Expression& left, const Expression& right) {
  if (is_own_local(left)) {
    const Operand second = value(right);
    return {value(left), second};
  }
  const Operand first = value(left);
  return {first, value(right)};
}

Operand Lowering::unary(const syntax::Unary& unary, syntax::Position position) {
  const Operand operand = value(*unary.operand);
  const std::string description = describe(*unary.operand);
  if (unary.op == UnaryOperator::kNot || unary.op == UnaryOperator::kLength) {
    builder_.owe(cost::kInstruction);
    return builder_.compute({.op = unary.op == UnaryOperator::kNot ? Op::kNot : Op::kLength,
                             .operands = {operand},
                             .site = site(position, description)});
  }
  const Name event = event_of(unary.op);
  const std::optional<Fixed> constant = operand.constant_number();
  if (constant && !lua::is_peek(event))
    return Operand::number(lua::compute(event, *constant, *constant));
  builder_.owe(cost::of_operator(event, std::nullopt));
  return builder_.compute({.op = Op::kArithmetic,
                           .operands = {operand},
                           .name = event,
                           .site = site(position, description)});
}

Operand Lowering::binary(const syntax::Binary& binary, syntax::Position position) {
  if (binary.op == BinaryOperator::kAnd || binary.op == BinaryOperator::kOr) return logical(binary);
  if (binary.op == BinaryOperator::kConcat) {
    return concatenation(loaded(*binary.left), *binary.left, *binary.right, position);
  }
  if (event_of(binary.op) != Name::kNone) {
    const auto [left, right] = operands(*binary.left, *binary.right);
    return arithmetic(binary.op, left, right,
                      site(position, describe(*binary.left), describe(*binary.right)));
  }
  const Operand holds = compare(binary, position);
  builder_.owe(cost::kInstruction);  // To load the boolean.
  if (binary.op != BinaryOperator::kNotEqual) return holds;
  return builder_.compute({.op = Op::kNot, .operands = {holds}});
}

Operand Lowering::arithmetic(BinaryOperator op, Operand left, Operand right, SiteId site) {
  const Name event = event_of(op);
  const std::optional<Fixed> a = left.constant_number();
  const std::optional<Fixed> b = right.constant_number();
  if (a && b) return Operand::number(lua::compute(event, *a, *b));
  builder_.owe(cost::of_operator(event, b));
  return builder_.compute(
      {.op = Op::kArithmetic, .operands = {left, right}, .name = event, .site = site});
}

// The operator associates to the right, and a whole chain is one instruction.
Operand Lowering::concatenation(Operand first, const Expression& left, const Expression& right,
                                syntax::Position position) {
  std::vector<const Expression*> parts = {&left, &right};
  while (const auto* rest = std::get_if<syntax::Binary>(&parts.back()->node)) {
    if (rest->op != BinaryOperator::kConcat) break;
    parts.back() = rest->left.get();
    parts.push_back(rest->right.get());
  }
  Instruction concat = {.op = Op::kConcat, .operands = {first}};
  for (const Expression* part : std::span(parts).subspan(1)) {
    concat.operands.push_back(loaded(*part));
  }
  for (const Expression* part : parts) {
    const SiteId own = symbols_.fresh_site(id_, position, describe(*part));
    if (part == parts.front()) concat.site = own;
  }
  builder_.owe(cost::kInstruction);
  return builder_.compute(std::move(concat));
}

}  // namespace cw::ir
