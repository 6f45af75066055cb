// Numbers as generated code writes them: 3_w is a Whole, 0.1_f a Fixed and 0.1_v a Value. Like a
// cart's numerals, they truncate.
#pragma once

#include <cstdint>

#include "runtime/lua/value.h"

namespace cw::lua {

consteval Whole operator""_w(unsigned long long number) {
  return Whole(static_cast<int32_t>(number));
}

consteval Fixed operator""_f(long double number) {
  return Fixed::from_raw(static_cast<int64_t>(number * Fixed::kOne));
}

consteval Value operator""_v(unsigned long long number) { return operator""_w(number); }
consteval Value operator""_v(long double number) { return operator""_f(number); }

}  // namespace cw::lua
