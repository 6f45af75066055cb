// Arithmetic, comparison, length and the numeric `for`.

#include "compiler/emit/function_writer.h"
#include "compiler/emit/spelling.h"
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
  bool has_whole_form = false;
};

constexpr Operator kOperators[] = {
    {Name::kAdd, "+", true},
    {Name::kSubtract, "-", true},
    {Name::kMultiply, "*", true},
    {Name::kDivide, "/"},
    {Name::kFloorDivide, "floor_divide", true},
    {Name::kModulo, "%"},
    {Name::kPower, "power"},
    {Name::kAnd, "&", true},
    {Name::kOr, "|", true},
    {Name::kXor, "^", true},
    {Name::kShiftLeft, "shift_left"},
    {Name::kShiftRight, "shift_right"},
    {Name::kShiftRightLogical, "shift_right_logical"},
    {Name::kRotateLeft, "rotate_left"},
    {Name::kRotateRight, "rotate_right"},
    {Name::kNegate, "-", true},
    {Name::kNot, "~"},
    {Name::kPeek, "lib::peek_byte"},
    {Name::kPeek2, "lib::peek_word"},
    {Name::kPeek4, "lib::peek_fixed"},
};

const Operator& operator_for(Name event) {
  const Operator* found = kOperators;
  while (found->event != event) {
    ++found;
  }
  return *found;
}

bool is_number(const ir::Operand& operand) { return operand.type.is_surely(kind::kNumber); }

Expression infix(const Expression& left, std::string_view op, const Expression& right,
                 Representation result) {
  return {left.wrapped() + " " + std::string(op) + " " + right.wrapped(), result, true};
}

}  // namespace

// An operand of arithmetic in which no metamethod takes part.
Expression FunctionWriter::number(size_t index) {
  if (is_number(operand(index))) return typed(operand(index));
  const ir::Type& type = operand(index).type;
  const char* check = type.may_be(kind::kString) ? "coerced_number" : "checked_number";
  const Expression checked =
      hold({call_text(check, {value(operand(index)), frame(), std::to_string(index)}), kFixed});
  return checked.as(type.may_be(kind::kString | kind::kFraction) ? kFixed : kWhole);
}

void FunctionWriter::write_arithmetic() {
  const Name event = instruction_->name;
  const bool is_unary = instruction_->operands.size() == 1;
  if (!instruction_->is_raw) {
    const std::string first = value(operand(0));
    if (lua::is_peek(event)) {
      define({call_text("lib::peek_operator", {data_.name(event), first, frame()})});
    } else {
      define({call_text(quick("arithmetic"), {data_.name(event), first,
                                              is_unary ? first : value(operand(1)), frame()})});
    }
    return;
  }

  const Operator& op = operator_for(event);
  Expression left = number(0);
  if (lua::is_peek(event)) {
    const std::string read = call_text(op.spelling, {left.member("to_int()")});
    define(event == Name::kPeek4 ? Expression{read, kFixed}
                                 : Expression{"Whole(" + read + ")", kWhole});
    return;
  }
  const Expression right = is_unary ? left : number(1);
  const bool divides_evenly = event == Name::kModulo && operand(1).constant_number() > Fixed();
  const bool are_whole = left.representation == kWhole && right.representation == kWhole;
  const Representation result =
      are_whole && (op.has_whole_form || divides_evenly) ? kWhole : kFixed;
  if (are_whole) left = left.as(result);
  if (is_unary) {
    define({std::string(op.spelling) + left.wrapped(), result, true}, true);
  } else if (op.spelling.size() == 1) {
    define(infix(left, op.spelling, right, result), true);
  } else {
    define({call_text(op.spelling, {left.text, right.text}), result}, true);
  }
}

void FunctionWriter::write_equality() {
  if (is_number(operand(0)) && is_number(operand(1))) {
    define(infix(typed(operand(0)), "==", typed(operand(1)), kBool), true);
  } else if (instruction_->is_raw) {
    define(infix({value(operand(0))}, "==", {value(operand(1))}, kBool), true);
  } else {
    define({call_text(quick("equal"), {value(operand(0)), value(operand(1)), frame()}), kBool});
  }
}

void FunctionWriter::write_comparison() {
  const bool is_strict = instruction_->op == Op::kLess;
  const bool may_be_strings =
      operand(0).type.may_be(kind::kString) && operand(1).type.may_be(kind::kString);
  if (!instruction_->is_raw || may_be_strings) {
    define({call_text(quick(is_strict ? "less" : "less_equal"),
                      {value(operand(0)), value(operand(1)), frame()}),
            kBool});
    return;
  }
  if (!is_number(operand(0)) || !is_number(operand(1))) {
    statement(call_text("check_comparable", {value(operand(0)), value(operand(1)), frame()}));
  }
  const auto side = [this](size_t index) {
    return stored(operand(index), kFixed)
        .as(operand(index).type.may_be(kind::kFraction) ? kFixed : kWhole);
  };
  define(infix(side(0), is_strict ? "<" : "<=", side(1), kBool), true);
}

void FunctionWriter::write_length() {
  const ir::Type& type = operand(0).type;
  if (type.kinds == kind::kString) {
    define({"length_of(" + value(operand(0)) + ".string())", kWhole}, true);
  } else if (instruction_->is_raw && type.kinds == kind::kTable) {
    define({"length_of(" + typed(operand(0)).text + ")", kWhole});
  } else if (instruction_->is_raw && !type.may_be(kind::kString)) {
    define({"length_of(" +
                call_text("checked_table", {value(operand(0)), frame(), "Attempt::kLength"}) + ")",
            kWhole});
  } else {
    define({call_text(quick("length"), {value(operand(0)), frame()})});
  }
}

void FunctionWriter::write_for() {
  if (instruction_->op == Op::kForNumber) {
    constexpr std::string_view kParts[] = {"ForPart::kInitialValue", "ForPart::kLimit",
                                           "ForPart::kStep"};
    if (is_number(operand(0))) {
      define(typed(operand(0)), true);
    } else {
      define({call_text(quick("for_number"),
                        {value(operand(0)), std::string(kParts[instruction_->index]), frame()}),
              kFixed});
    }
    return;
  }
  std::vector<std::string> range;
  range.reserve(instruction_->operands.size() + 1);
  for (const Operand& part : instruction_->operands) {
    range.push_back(is_number(part) ? typed(part).text : stored(part, kFixed).as(kFixed).text);
  }
  if (instruction_->op == Op::kLoopFits) {
    range.push_back(std::to_string(instruction_->cycles));
    define({call_text("loop_fits", range), kBool});
  } else if (instruction_->op == Op::kForBegin) {
    assign(instruction_->results.front(), stored(operand(0), kFixed));
    blocks_.back().condition = {call_text("for_starts", range), kBool};
  } else {
    blocks_.back().condition = hold({call_text("for_continues", range), kBool});
    const bool is_whole =
        operand(0).type.is_surely(kind::kWhole) && operand(2).type.is_surely(kind::kWhole);
    assign(instruction_->results.front(),
           {range[0] + " + " + range[2], is_whole ? kWhole : kFixed, true});
  }
}

}  // namespace cw::emit
