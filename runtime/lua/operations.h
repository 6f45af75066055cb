// Every Lua operation in full: any operands, with coercions, metamethods and errors.
//
// Code built at -O0 calls nothing else, which makes it the reference for all that quick.h does.
#pragma once

#include <cstdint>

#include "runtime/lua/call.h"
#include "runtime/lua/error.h"
#include "runtime/lua/names.h"
#include "runtime/lua/value.h"

namespace cw::lua {

// An operator is named by its metamethod. A unary one is given its operand twice.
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

Value arithmetic(Name event, Value a, Value b, Frame frame);
// The rest of an operation whose operands are not both numbers or numeric strings.
Value arithmetic_metamethod(Name event, Value a, Value b, Frame frame);

bool equal(Value a, Value b, Frame frame);
bool less(Value a, Value b, Frame frame);
bool less_equal(Value a, Value b, Frame frame);

Value length(Value value, Frame frame);
Value concatenate(Args operands, Frame frame);

Value index(Value object, Value key, Frame frame);
void assign(Value object, Value key, Value value, Frame frame);

// What a table that has a metatable, and lacks the field, inherits.
Value inherit(Table* table, Name name, Frame frame);

enum class ForPart : uint8_t { kInitialValue, kLimit, kStep };

Fixed for_number(Value value, ForPart part, Frame frame);

// A numeric `for` stops rather than wrap, and with a step of zero it never starts.
constexpr bool for_starts(Fixed counter, Fixed limit, Fixed step) {
  return step.raw() > 0 ? counter <= limit : step.raw() < 0 && counter >= limit;
}

constexpr bool for_continues(Fixed counter, Fixed limit, Fixed step) {
  const int64_t next = int64_t{counter.raw()} + step.raw();
  return step.raw() > 0 ? next <= limit.raw() : next >= limit.raw();
}

}  // namespace cw::lua
