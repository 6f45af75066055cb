// Arithmetic, comparison, length and `..`.

#include <charconv>
#include <utility>

#include "compiler/emit/function_writer.h"
#include "runtime/lua/arithmetic.h"

namespace cw::emit {
namespace {

using ir::Name;
using ir::Op;
using enum Representation;
namespace kind = ir::kind;

struct Operator {
  Name event;
  std::string_view spelling;  // A C++ operator, or a function.
  std::string_view result;    // What to call it.
  bool has_whole_form = false;
};

constexpr Operator kOperators[] = {
    {Name::kAdd, "+", "sum", true},
    {Name::kSubtract, "-", "difference", true},
    {Name::kMultiply, "*", "product", true},
    {Name::kDivide, "/", "quotient"},
    {Name::kFloorDivide, "floor_divide", "quotient", true},
    {Name::kModulo, "%", "remainder"},
    {Name::kPower, "power", "raised"},
    {Name::kAnd, "&", "bits", true},
    {Name::kOr, "|", "bits", true},
    {Name::kXor, "^", "bits", true},
    {Name::kShiftLeft, "shift_left", "shifted"},
    {Name::kShiftRight, "shift_right", "shifted"},
    {Name::kShiftRightLogical, "shift_right_logical", "shifted"},
    {Name::kRotateLeft, "rotate_left", "rotated"},
    {Name::kRotateRight, "rotate_right", "rotated"},
    {Name::kNegate, "-", "negated", true},
    {Name::kNot, "~", "bits"},
    {Name::kPeek, "lib::peek_byte", "peeked"},
    {Name::kPeek2, "lib::peek_word", "peeked"},
    {Name::kPeek4, "lib::peek_fixed", "peeked"},
};

const Operator& operator_for(Name event) {
  const Operator* found = kOperators;
  while (found->event != event) {
    ++found;
  }
  return *found;
}

// A large constant is usually an address, a size or a bit mask, and reads best in hexadecimal.
Expression int_literal(int32_t number) {
  constexpr int32_t kLeastAddress = 0x1000;
  if (number < kLeastAddress) return integer(number);
  char digits[sizeof "7fff"] = {};
  std::to_chars(std::begin(digits), std::end(digits), number, 16);
  return atom("0x" + std::string(digits));
}

bool is_surely_number(const ir::Operand& operand) { return operand.type.is_surely(kind::kNumber); }

}  // namespace

// An operand of arithmetic in which no metamethod takes part.
Expression FunctionWriter::number(size_t index) {
  const Operand& given = operand(index);
  if (is_surely_number(given)) return typed(given);
  const Expression which = integer(static_cast<int64_t>(index));
  if (given.type.may_be(kind::kString)) {
    return hold(acting(call("coerced_number", {value(given), frame(), which}, kFixed)),
                name_of(given));
  }
  return convert(checked(index, "number", {which}, kFixed),
                 given.type.may_be(kind::kFraction) ? kFixed : kWhole);
}

Expression FunctionWriter::as_int(size_t index, Expression number) const {
  const std::optional<Fixed> constant = operand(index).constant_number();
  return constant ? int_literal(constant->to_int())
                  : method(std::move(number), ".to_int", {}, kOther);
}

void FunctionWriter::write_arithmetic() {
  const Name event = instruction_->name;
  const Operator& op = operator_for(event);
  const std::string spelling(op.spelling);
  const bool is_unary = instruction_->operands.size() == 1;
  if (!instruction_->is_raw) {
    Expressions arguments = {key_name(), value(operand(0))};
    if (!lua::is_peek(event)) arguments.push_back(value(instruction_->operands.back()));
    arguments.push_back(frame());
    const std::string function = lua::is_peek(event) ? "lib::peek_operator" : quick("arithmetic");
    define(call(function, std::move(arguments), kValue), op.result);
    return;
  }

  Expression left = number(0);
  Expression right = is_unary ? left : number(1);
  effects_ &= ~ir::effect::kRaises;
  if (lua::is_peek(event)) {
    const Expression address = as_int(0, std::move(left));
    const std::string function = instruction_->is_plain ? "lib::plain::peek_byte" : spelling;
    define(call(function, {address}, event == Name::kPeek4 ? kFixed : kOther), op.result);
    return;
  }
  const bool divides_evenly = event == Name::kModulo && operand(1).constant_number() > Fixed();
  const bool are_whole = left.representation == kWhole && right.representation == kWhole;
  const Representation result =
      are_whole && (op.has_whole_form || divides_evenly) ? kWhole : kFixed;
  if (are_whole) left = convert(std::move(left), result);
  if (is_unary) {
    define(prefix(spelling, std::move(left), result), op.result);
  } else if (spelling.size() == 1) {
    define(infix(std::move(left), spelling, std::move(right), result), op.result);
  } else {
    define(call(spelling, {std::move(left), std::move(right)}, result), op.result);
  }
}

void FunctionWriter::write_equality() {
  if (is_surely_number(operand(0)) && is_surely_number(operand(1))) {
    define(infix(typed(operand(0)), "==", typed(operand(1)), kBool));
  } else if (instruction_->is_raw) {
    define(infix(boxed(operand(0)), "==", boxed(operand(1)), kBool));
  } else {
    define(call(quick("equal"), {value(operand(0)), value(operand(1)), frame()}, kBool));
  }
}

void FunctionWriter::write_comparison() {
  const bool is_strict = instruction_->op == Op::kLess;
  const bool may_be_strings =
      operand(0).type.may_be(kind::kString) && operand(1).type.may_be(kind::kString);
  if (!instruction_->is_raw || may_be_strings) {
    define(call(quick(is_strict ? "less" : "less_equal"),
                {value(operand(0)), value(operand(1)), frame()}, kBool));
    return;
  }
  const bool is_mirrored = instruction_->is_mirrored;
  const Operand& left = operand(is_mirrored ? 1 : 0);
  const Operand& right = operand(is_mirrored ? 0 : 1);
  if (is_surely_number(left) && is_surely_number(right)) {
    const std::string op = std::string(is_mirrored ? ">" : "<") + (is_strict ? "" : "=");
    define(infix(typed(left), op, typed(right), kBool));
  } else {
    const std::string function =
        std::string(is_mirrored ? "checked_greater" : "checked_less") + (is_strict ? "" : "_equal");
    define(call(function, {value(left), value(right), frame()}, kBool));
  }
}

void FunctionWriter::write_length() {
  const ir::Type& type = operand(0).type;
  Expression measured;
  if (type.kinds == kind::kString) {
    measured = method(boxed(operand(0)), ".string", {}, kOther);
  } else if (instruction_->is_raw && !type.may_be(kind::kString)) {
    measured = table();
    effects_ &= ~ir::effect::kRaises;
  } else {
    define(call(quick("length"), {value(operand(0)), frame()}, kValue), "length");
    return;
  }
  define(call("length_of", {std::move(measured)}, kWhole), "length");
}

// The quick forms take their few operands one by one, and the others take a list.
void FunctionWriter::write_concatenation() {
  const std::vector<Operand>& operands = instruction_->operands;
  const bool appends = instruction_->op == Op::kAppend;
  const bool may_be_key =
      !is_cold_ && operands.size() <= 3 &&
      (operands.front().type.may_be(kind::kNumber) || operands.back().type.may_be(kind::kNumber));
  const bool is_quick = appends ? operands.size() == 2 : may_be_key;
  Expressions arguments = is_quick ? values(operands) : Expressions{list(0)};
  arguments.push_back(frame());
  define(call(appends ? "append_to_draft" : "concatenate", std::move(arguments), kValue), "text");
}

}  // namespace cw::emit
