// A number that the compiler has proved to have no fraction.
//
// It is the Fixed of the same value with the 16 zero bits left off, so addresses, indices and loop
// counters need no shift, and fit narrow vector lanes. Each operation here gives exactly what the
// Fixed one gives; any other converts first.
#pragma once

#include <cstdint>

#include "runtime/lua/fixed.h"

namespace cw {

class Whole {
 public:
  constexpr Whole() = default;
  // Keeps the low 16 bits of `number`.
  constexpr explicit Whole(int32_t number) : number_(static_cast<int16_t>(number)) {}
  constexpr explicit Whole(Fixed number) : Whole(number.to_int()) {}

  constexpr int32_t to_int() const { return number_; }
  constexpr operator Fixed() const { return Fixed(number_); }

  friend constexpr bool operator==(Whole a, Whole b) { return a.number_ == b.number_; }
  friend constexpr bool operator<(Whole a, Whole b) { return a.number_ < b.number_; }
  friend constexpr bool operator<=(Whole a, Whole b) { return a.number_ <= b.number_; }
  friend constexpr bool operator>(Whole a, Whole b) { return b < a; }
  friend constexpr bool operator>=(Whole a, Whole b) { return b <= a; }

 private:
  int16_t number_ = 0;
};

constexpr Whole operator+(Whole a, Whole b) { return Whole(a.to_int() + b.to_int()); }
constexpr Whole operator-(Whole a, Whole b) { return Whole(a.to_int() - b.to_int()); }
constexpr Whole operator-(Whole a) { return Whole(-a.to_int()); }
constexpr Whole operator&(Whole a, Whole b) { return Whole(a.to_int() & b.to_int()); }
constexpr Whole operator|(Whole a, Whole b) { return Whole(a.to_int() | b.to_int()); }
constexpr Whole operator^(Whole a, Whole b) { return Whole(a.to_int() ^ b.to_int()); }

constexpr Whole operator*(Whole a, Whole b) { return Whole(a.to_int() * b.to_int()); }
constexpr Fixed operator*(Fixed a, Whole b) {
  return Fixed::from_raw(a.bits() * static_cast<uint32_t>(b.to_int()));
}
constexpr Fixed operator*(Whole a, Fixed b) { return b * a; }

constexpr Fixed operator/(Fixed a, Whole b) {
  if (b.to_int() > 0) [[likely]] {
    return Fixed::from_raw(a.raw() / b.to_int());
  }
  return a / Fixed(b);
}

constexpr Fixed floor_divide(Fixed a, Whole b) { return floor(a / b); }

// `a % modulus`, for a positive modulus, with no division if that is a constant. One multiplication
// gives the fraction of the quotient, and another scales that up to the remainder.
constexpr Whole remainder_by_multiplying(Whole a, uint32_t modulus) {
  constexpr uint32_t kHalfRange = 1U << 15;
  // A multiple of the modulus makes `a` positive. The sum is small enough for the result to be
  // exact.
  const uint32_t positive = a.to_int() + (kHalfRange / modulus + 1) * modulus;
  const uint32_t fraction = positive * (UINT32_MAX / modulus + 1);
  return Whole(static_cast<int32_t>(uint64_t{fraction} * modulus >> 32));
}

constexpr Whole operator%(Whole a, Whole b) {
  if (b.to_int() <= 0) return Whole(Fixed(a) % Fixed(b));
  const auto modulus = static_cast<uint32_t>(b.to_int());
  if ((modulus & (modulus - 1)) == 0) return a & (b - Whole(1));
  if (__builtin_constant_p(modulus) != 0) return remainder_by_multiplying(a, modulus);
  const int32_t remainder = a.to_int() % b.to_int();
  return Whole(remainder < 0 ? remainder + b.to_int() : remainder);
}

constexpr Fixed operator%(Fixed a, Whole b) {
  if (b.to_int() <= 0) return a % Fixed(b);
  return Fixed(Whole(a) % b) | Fixed::from_raw(a.raw() & Fixed::kFractionMask);
}

constexpr Whole floor_divide(Whole a, Whole b) {
  if (b.to_int() <= 0) return Whole(floor_divide(Fixed(a), Fixed(b)));
  const int32_t divisor = b.to_int();
  if ((divisor & (divisor - 1)) == 0) return Whole(a.to_int() >> __builtin_ctz(divisor));
  return Whole((a.to_int() < 0 ? a.to_int() - divisor + 1 : a.to_int()) / divisor);
}

}  // namespace cw
