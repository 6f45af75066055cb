// The arithmetic operators by name, for the constant folder and the generic operations alike.
#pragma once

#include "runtime/lua/fixed.h"
#include "runtime/lua/names.h"

namespace cw::lua {

// The operators `@`, `%` and `$`, which read RAM. stdlib/operators.h implements them.
constexpr bool is_peek(Name event) {
  return event == Name::kPeek || event == Name::kPeek2 || event == Name::kPeek4;
}

// `event` is the operator's metamethod. For a unary operator, pass the operand as both `a` and `b`.
inline Fixed compute(Name event, Fixed a, Fixed b) {
  switch (event) {
    case Name::kAdd:
      return a + b;
    case Name::kSubtract:
      return a - b;
    case Name::kMultiply:
      return a * b;
    case Name::kDivide:
      return a / b;
    case Name::kFloorDivide:
      return floor_divide(a, b);
    case Name::kModulo:
      return a % b;
    case Name::kPower:
      return power(a, b);
    case Name::kAnd:
      return a & b;
    case Name::kOr:
      return a | b;
    case Name::kXor:
      return a ^ b;
    case Name::kShiftLeft:
      return shift_left(a, b);
    case Name::kShiftRight:
      return shift_right(a, b);
    case Name::kShiftRightLogical:
      return shift_right_logical(a, b);
    case Name::kRotateLeft:
      return rotate_left(a, b);
    case Name::kRotateRight:
      return rotate_right(a, b);
    case Name::kNot:
      return ~a;
    default:
      return -a;
  }
}

}  // namespace cw::lua
