#include "compiler/emit/expression.h"

#include <cstdlib>

namespace cw::emit {
namespace {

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

}  // namespace

Representation representation_of(ir::Kinds kinds) {
  const ir::Type type = {kinds};
  if (kinds == 0) return Representation::kValue;
  if (type.is_within(ir::kind::kWhole)) return Representation::kWhole;
  if (type.is_within(ir::kind::kNumber)) return Representation::kFixed;
  if (type.is_within(ir::kind::kBoolean)) return Representation::kBool;
  if (type.is_within(ir::kind::kTable)) return Representation::kTable;
  return Representation::kValue;
}

std::string_view type_name(Representation representation) {
  switch (representation) {
    case Representation::kWhole:
      return "Whole";
    case Representation::kFixed:
      return "Fixed";
    case Representation::kBool:
      return "bool";
    case Representation::kTable:
      return "Table*";
    case Representation::kValue:
      break;
  }
  return "Value";
}

std::string Expression::member(std::string_view name) const {
  const bool is_literal = text.front() >= '0' && text.front() <= '9';
  return (is_compound || is_literal ? "(" + text + ")." : text + ".") + std::string(name);
}

Expression Expression::as(Representation wanted) const {
  using enum Representation;
  if (wanted == representation) return *this;
  const bool is_number = representation == kWhole || representation == kFixed;
  if (wanted == kValue || (is_number && (wanted == kWhole || wanted == kFixed))) {
    return {std::string(type_name(wanted)) + "(" + text + ")", wanted};
  }
  const Expression boxed = as(kValue);
  switch (wanted) {
    case kWhole:
      return {boxed.member("whole()"), wanted};
    case kFixed:
      return {boxed.member("number()"), wanted};
    case kBool:
      return {boxed.member("is_truthy()"), wanted};
    default:
      return {boxed.member("table()"), wanted};
  }
}

Expression number_literal(Fixed number, Representation wanted) {
  const int64_t size = std::abs(int64_t{number.raw()});
  std::string digits = std::to_string(size / Fixed::kOne);
  if (!number.is_whole()) digits += "." + decimals_of(size % Fixed::kOne);
  const bool is_negative = number.raw() < 0;
  // A dot after it would be read as part of the literal, so it counts as compound.
  if (wanted == Representation::kValue && !is_negative) return {digits + "_v", wanted, true};
  const std::string sign = is_negative ? "-" : "";
  if (number.is_whole()) return {sign + digits + "_w", Representation::kWhole, is_negative};
  return {sign + digits + "_f", Representation::kFixed, is_negative};
}

}  // namespace cw::emit
