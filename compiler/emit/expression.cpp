#include "compiler/emit/expression.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace cw::emit {
namespace {

using Form = Expression::Form;
using enum Representation;

constexpr std::string_view kCharged = "charged";
constexpr std::string_view kChargedIf = "charged_if";
constexpr std::string_view kChargedUnless = "charged_unless";

// Pairs of operators that give opposite answers. The comparisons do because there is no NaN.
constexpr std::pair<std::string_view, std::string_view> kOpposites[] = {
    {"==", "!="}, {"<", ">="}, {"<=", ">"}, {"&&", "||"}};

// The shortest decimals that truncate to `fraction`. Five always suffice.
std::string decimals_of(int64_t fraction) {
  int64_t scale = 10;
  int64_t digits = 0;
  for (;; scale *= 10) {
    digits = (fraction * scale + Fixed::kOne - 1) / Fixed::kOne;
    if (digits * Fixed::kOne / scale == fraction) break;
  }
  return std::to_string(scale + digits).substr(1);
}

Expression node(Form form, std::string text, Expression first, Representation result) {
  Expression made = {.form = form, .text = std::move(text), .representation = result};
  made.operands.push_back(std::move(first));
  return made;
}

// Whether this is a lossless conversion. One to bool is not, and nor is one from an int to a Whole.
bool keeps_the_value(const Expression& expression) {
  return expression.form == Form::kConversion && expression.representation != kBool &&
         expression.operands.front().representation != kOther;
}

Expression charging_call(std::string_view function, int32_t cycles, Expression result) {
  Expression made =
      node(Form::kCall, std::string(function), integer(cycles), result.representation);
  made.operands.push_back(std::move(result));
  made.effects = ir::effect::kCharges;
  return made;
}

bool is_charging_call(const Expression& expression) {
  const std::string& name = expression.text;
  return expression.form == Form::kCall &&
         (name == kCharged || name == kChargedIf || name == kChargedUnless);
}

}  // namespace

Expression atom(std::string text, Representation representation) {
  return {.text = std::move(text), .representation = representation};
}

Expression integer(int64_t number) { return atom(std::to_string(number)); }

Expression number_literal(Fixed number, Representation wanted) {
  const int64_t size = std::abs(int64_t{number.raw()});
  std::string digits = std::to_string(size / Fixed::kOne);
  if (!number.is_whole()) digits += "." + decimals_of(size % Fixed::kOne);
  const bool is_negative = number.raw() < 0;
  if (wanted == kValue && !is_negative) return {.form = Form::kNumeral, .text = digits + "_v"};
  const Representation own = number.is_whole() ? kWhole : kFixed;
  Expression literal = {.form = Form::kNumeral,
                        .text = digits + (own == kWhole ? "_w" : "_f"),
                        .representation = own};
  return is_negative ? prefix("-", std::move(literal), own) : literal;
}

Expression mention(VariableId variable, Representation representation) {
  return {.form = Form::kVariable, .representation = representation, .variable = variable};
}

Expression call(std::string function, Expressions arguments, Representation result) {
  return {Form::kCall, std::move(function), std::move(arguments), result};
}

Expression member(Expression object, std::string suffix, Representation result) {
  return node(Form::kMember, std::move(suffix), std::move(object), result);
}

Expression method(Expression object, std::string name, Expressions arguments,
                  Representation result) {
  arguments.insert(arguments.begin(), std::move(object));
  return {Form::kMethod, std::move(name), std::move(arguments), result};
}

Expression braced(Expressions items) { return {Form::kList, {}, std::move(items), kOther}; }

Expression prefix(std::string op, Expression operand, Representation result) {
  return node(Form::kPrefix, std::move(op), std::move(operand), result);
}

Expression infix(Expression left, std::string op, Expression right, Representation result) {
  Expression made = node(Form::kInfix, std::move(op), std::move(left), result);
  made.operands.push_back(std::move(right));
  return made;
}

// A conversion may later be dropped, so the effects go on what it converts.
Expression with_effects(Expression expression, ir::Effects effects) {
  Expression* bare = &expression;
  while (bare->form == Form::kConversion) {
    bare = &bare->operands.front();
  }
  bare->effects |= effects;
  return expression;
}

Expression convert(Expression expression, Representation wanted) {
  if (keeps_the_value(expression)) return convert(std::move(expression.operands.front()), wanted);
  expression.is_implicit = false;
  if (expression.representation == wanted) return expression;
  if (expression.representation == kOther && wanted != kWhole)
    return convert(convert(std::move(expression), kWhole), wanted);
  return node(Form::kConversion, {}, std::move(expression), wanted);
}

Expression convert_implicitly(Expression expression, Representation wanted) {
  Expression converted = convert(std::move(expression), wanted);
  converted.is_implicit = true;
  return converted;
}

Expression only_for_effects(Expression expression) {
  if (expression.effects != 0) return expression;
  if (expression.form != Form::kConversion && expression.form != Form::kMember) return expression;
  return only_for_effects(std::move(expression.operands.front()));
}

Expression negate(Expression condition) {
  if (condition.form == Form::kPrefix) return std::move(condition.operands.front());
  if (is_charging_call(condition)) {
    if (condition.text != kCharged)
      condition.text = condition.text == kChargedIf ? kChargedUnless : kChargedIf;
  } else if (condition.form != Form::kSequence) {
    const auto* pair = std::ranges::find_if(kOpposites, [&](const auto& each) {
      return condition.is_infix(each.first) || condition.is_infix(each.second);
    });
    if (pair == std::end(kOpposites)) return prefix("!", std::move(condition), kBool);
    condition.text = condition.text == pair->first ? pair->second : pair->first;
    if (pair->first != "&&") return condition;
    condition.operands.front() = negate(std::move(condition.operands.front()));
  }
  condition.operands.back() = negate(std::move(condition.operands.back()));
  return condition;
}

Expression charged(int32_t cycles, Expression result) {
  return charging_call(kCharged, cycles, std::move(result));
}

Expression charged_on(bool outcome, int32_t cycles, Expression result) {
  return charging_call(outcome ? kChargedIf : kChargedUnless, cycles, std::move(result));
}

size_t node_count(const Expression& expression) {
  size_t count = 0;
  for_each_node(expression, [&](const Expression& /*node*/) { ++count; });
  return count;
}

ir::Effects all_effects(const Expression& expression) {
  ir::Effects effects = 0;
  for_each_node(expression, [&](const Expression& each) { effects |= each.effects; });
  return effects;
}

bool mentions(const Expression& expression, VariableId variable) {
  return expression.is(variable) ||
         std::ranges::any_of(expression.operands, [variable](const Expression& operand) {
           return mentions(operand, variable);
         });
}

}  // namespace cw::emit
