// Every Lua operation in full: any operands, with coercions, metamethods and errors.
//
// Code built at -O0 calls nothing else, so these are the reference for the fast paths of quick.h.
#pragma once

#include <cstdint>

#include "runtime/lua/arithmetic.h"
#include "runtime/lua/call.h"
#include "runtime/lua/error.h"
#include "runtime/lua/names.h"
#include "runtime/lua/value.h"

namespace cw::lua {

Value arithmetic(Name event, Value a, Value b, Frame frame);
// The slow half of `arithmetic`, for operands that are not both numbers or numeric strings.
Value arithmetic_metamethod(Name event, Value a, Value b, Frame frame);

bool equal(Value a, Value b, Frame frame);
bool less(Value a, Value b, Frame frame);
bool less_equal(Value a, Value b, Frame frame);

Value length(Value value, Frame frame);
Value concatenate(Args operands, Frame frame);

Value index(Value object, Value key, Frame frame);
void assign(Value object, Value key, Value value, Frame frame);

Value field(Value object, Name name, Frame frame);
void assign_field(Value object, Name name, Value value, Frame frame);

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
