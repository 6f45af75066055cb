// What a builtin's declaration may say.
//
// Each builtin is one line in its topic's .def file:
//
//     CW_BUILTIN(lua_name, cpp_function, effects, system_cycles, model)
//
// The compiler's direct calls and the first-class function both come from that line and from the
// C++ signature. The parameter types, with what each makes of its argument:
//
//     Fixed      a number; a numeric string converts, and anything else is 0
//     int32_t    the same, floored
//     bool       its Lua truth
//     Value      itself, or nil if it is absent
//     Optional   the same, but it knows whether it was given
//     Args       all the remaining arguments
//
// The result is void (no value), Fixed, int32_t, bool, Value (exactly one) or Results (any number).
// effects.h lists the effects and models.h the models. A builtin that takes and returns only
// numbers and booleans needs no model.
//
//     CW_SPECIALISATION(lua_name, cpp_function, effects, system_cycles)
//
// names a quicker function for calls that have exactly as many arguments as it has parameters. It
// must do and charge just what the builtin does with them.
#pragma once

#include <cstdint>

#include "runtime/lua/call.h"
#include "runtime/lua/cycles.h"
#include "runtime/lua/fixed.h"
#include "runtime/lua/string.h"
#include "runtime/lua/table.h"
#include "runtime/lua/value.h"
#include "stdlib/effects.h"

namespace cw::lib {

using lua::Args;
using lua::nil;
using lua::Results;
using lua::results;
using lua::String;
using lua::Table;
using lua::Value;

// An argument that may have been left out, which many builtins tell apart from nil.
class Optional {
 public:
  constexpr Optional() = default;
  constexpr Optional(Value value) : value_(value) {}

  constexpr bool given() const { return value_ != kAbsent; }
  // Nil if it was not given.
  constexpr Value value() const { return given() ? value_ : nil; }

 private:
  static constexpr Value kAbsent = Value::from_bits(static_cast<uint64_t>(lua::Tag::kBox));

  Value value_ = kAbsent;
};

inline Optional optional_argument(Args arguments, uint32_t index) {
  return index < arguments.size() ? Optional(arguments[index]) : Optional();
}

[[gnu::pure]] Fixed non_number_argument(Value value);

// As a Fixed parameter reads its argument.
inline Fixed number_argument(Value value) {
  if (value.is_number()) [[likely]] {
    return value.number();
  }
  return value.is_nil() ? Fixed() : non_number_argument(value);
}

inline int32_t int_argument(Value value) { return number_argument(value).to_int(); }

// The same with a default for nil.
inline Fixed number_or(Value value, Fixed fallback) {
  return value.is_nil() ? fallback : number_argument(value);
}

inline int32_t int_or(Value value, int32_t fallback) {
  return value.is_nil() ? fallback : int_argument(value);
}

}  // namespace cw::lib
