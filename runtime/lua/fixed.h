// The console's only number: 16.16 fixed point in 32 bits.
//
// The constant folder and the runtime both compute with this header, so a folded result cannot
// differ from a computed one. Every operation is total: sums and products wrap, quotients
// saturate, and nothing is undefined.
#pragma once

#include <algorithm>
#include <bit>
#include <compare>
#include <cstdint>
#include <type_traits>

#include "runtime/lua/slow_path.h"
#include "runtime/lua/target.h"

namespace cw {

class Fixed {
 public:
  static constexpr int kFractionBits = 16;
  static constexpr int32_t kOne = 1 << kFractionBits;
  static constexpr int32_t kFractionMask = kOne - 1;
  static constexpr int32_t kMaxRaw = INT32_MAX;
  static constexpr int32_t kMinRaw = INT32_MIN;

  constexpr Fixed() = default;
  // Keeps the low 16 bits of `whole`.
  constexpr explicit Fixed(int32_t whole)
      : raw_(static_cast<int32_t>(static_cast<uint32_t>(whole) << kFractionBits)) {}

  // Keeps the low 32 bits of `raw`.
  static constexpr Fixed from_raw(int64_t raw) {
    Fixed number;
    number.raw_ = static_cast<int32_t>(raw);
    return number;
  }

  constexpr int32_t raw() const { return raw_; }
  constexpr uint32_t bits() const { return static_cast<uint32_t>(raw_); }
  // The floor, which is how the console reads every address, index and count.
  constexpr int32_t to_int() const { return raw_ >> kFractionBits; }
  constexpr bool is_whole() const { return (raw_ & kFractionMask) == 0; }

  friend constexpr bool operator==(Fixed a, Fixed b) { return a.raw_ == b.raw_; }
  friend constexpr bool operator<(Fixed a, Fixed b) { return a.raw_ < b.raw_; }
  friend constexpr bool operator<=(Fixed a, Fixed b) { return a.raw_ <= b.raw_; }
  friend constexpr bool operator>(Fixed a, Fixed b) { return a.raw_ > b.raw_; }
  friend constexpr bool operator>=(Fixed a, Fixed b) { return a.raw_ >= b.raw_; }

 private:
  int32_t raw_ = 0;
};

constexpr Fixed operator+(Fixed a, Fixed b) { return Fixed::from_raw(a.bits() + b.bits()); }
constexpr Fixed operator-(Fixed a, Fixed b) { return Fixed::from_raw(a.bits() - b.bits()); }
constexpr Fixed operator-(Fixed a) { return Fixed::from_raw(0U - a.bits()); }

constexpr Fixed operator*(Fixed a, Fixed b) {
  return Fixed::from_raw((int64_t{a.raw()} * b.raw()) >> Fixed::kFractionBits);
}

constexpr uint32_t magnitude_of(Fixed a) { return a.raw() < 0 ? 0U - a.bits() : a.bits(); }

// The raw quotient of two magnitudes, for a machine whose 64-bit division is a long subroutine. It
// is long division, as many bits at a time as fit in 32. The quotient must fit in 31 bits.
[[gnu::noinline]] constexpr int32_t divide_in_steps(uint32_t dividend, uint32_t divisor) {
  uint32_t quotient = dividend / divisor;
  uint32_t remainder = dividend % divisor;
  for (int bits_left = Fixed::kFractionBits; bits_left > 0;) {
    const int bits = std::min(std::countl_zero(remainder), bits_left);
    remainder <<= bits;
    quotient = quotient << bits | remainder / divisor;
    remainder %= divisor;
    bits_left -= bits;
  }
  return static_cast<int32_t>(quotient);
}

// For a quotient that needs no saturation.
constexpr Fixed divide_in_range(Fixed a, Fixed b) {
  if (kSmallMachine) {
    if (b.is_whole()) return Fixed::from_raw(a.raw() / b.to_int());
    const int32_t size = divide_in_steps(magnitude_of(a), magnitude_of(b));
    return Fixed::from_raw((a.raw() ^ b.raw()) < 0 ? -size : size);
  }
#if defined(__x86_64__) && defined(__clang__)
  // Dividing 64 bits by 32 is much quicker than by 64, and C++ has no way to ask for it. GCC might
  // move this statement above the test that keeps it from trapping.
  const int32_t divisor = b.raw();
  if (!std::is_constant_evaluated() && __builtin_constant_p(divisor) == 0) {
    uint32_t low = a.bits() << Fixed::kFractionBits;
    int32_t high = a.to_int();
    asm("idivl %2" : "+a"(low), "+d"(high) : "r"(divisor) : "cc");
    return Fixed::from_raw(low);
  }
#endif
  return Fixed::from_raw(int64_t{a.raw()} * Fixed::kOne / b.raw());
}

// The same for any quotient. Only dividing by 1 can give the least number.
[[gnu::const, gnu::noinline]] CW_SLOW_PATH constexpr Fixed divide_any(Fixed a, Fixed b) {
  if (magnitude_of(a) >> (Fixed::kFractionBits - 1) < magnitude_of(b)) return divide_in_range(a, b);
  if (b == Fixed(1)) return a;
  return Fixed::from_raw((a.raw() ^ b.raw()) < 0 ? -Fixed::kMaxRaw : Fixed::kMaxRaw);
}

// Truncates toward zero, and saturates.
constexpr Fixed operator/(Fixed a, Fixed b) {
  // It is quicker to test that the quotient is within half of the range than within all of it.
  const uint32_t bound = magnitude_of(b) / 4;
  if (static_cast<uint32_t>(a.to_int()) + bound >= 2 * bound) [[unlikely]] {
    return divide_any(a, b);
  }
  return divide_in_range(a, b);
}

constexpr Fixed operator&(Fixed a, Fixed b) { return Fixed::from_raw(a.raw() & b.raw()); }
constexpr Fixed operator|(Fixed a, Fixed b) { return Fixed::from_raw(a.raw() | b.raw()); }
constexpr Fixed operator^(Fixed a, Fixed b) { return Fixed::from_raw(a.raw() ^ b.raw()); }
constexpr Fixed operator~(Fixed a) { return Fixed::from_raw(~a.raw()); }

constexpr Fixed floor(Fixed a) { return Fixed::from_raw(a.raw() & ~Fixed::kFractionMask); }
constexpr Fixed ceiling(Fixed a) { return -floor(-a); }

constexpr Fixed absolute(Fixed a) {
  return Fixed::from_raw(std::min<uint32_t>(magnitude_of(a), Fixed::kMaxRaw));
}

constexpr Fixed floor_divide(Fixed a, Fixed b) { return floor(a / b); }

// The result is in [0, abs(b)), whatever the signs.
constexpr Fixed operator%(Fixed a, Fixed b) {
  // The usual case needs no fixing of signs. A constant is more likely to be a power of two.
  if (!kSmallMachine && __builtin_constant_p(b.raw()) == 0 && a.raw() >= 0 && b.raw() > 0) {
    return Fixed::from_raw(a.bits() % b.bits());
  }
  const int32_t modulus = absolute(b).raw();
  if (modulus == 0) return {};
  if ((modulus & (modulus - 1)) == 0) return Fixed::from_raw(a.raw() & (modulus - 1));
  const int32_t remainder = a.raw() % modulus;
  return Fixed::from_raw(remainder < 0 ? remainder + modulus : remainder);
}

// Shifts left by a positive count and logically right by a negative one.
constexpr Fixed shift_bits(Fixed a, int32_t count) {
  if (count >= 32 || count <= -32) return {};
  return Fixed::from_raw(count >= 0 ? a.bits() << count : a.bits() >> -count);
}

constexpr Fixed shift_left(Fixed a, Fixed count) { return shift_bits(a, count.to_int()); }
constexpr Fixed shift_right_logical(Fixed a, Fixed count) { return shift_bits(a, -count.to_int()); }

constexpr Fixed shift_right(Fixed a, Fixed count) {
  const int32_t places = count.to_int();
  if (places < 0) return shift_bits(a, -places);
  return Fixed::from_raw(a.raw() >> (places < 31 ? places : 31));
}

constexpr Fixed rotate_bits(Fixed a, int32_t count) {
  return Fixed::from_raw(a.bits() << (count & 31) | a.bits() >> (-count & 31));
}

constexpr Fixed rotate_left(Fixed a, Fixed count) { return rotate_bits(a, count.to_int()); }
constexpr Fixed rotate_right(Fixed a, Fixed count) { return rotate_bits(a, -count.to_int()); }

// The floor of the root, found a bit at a time with nothing wider than 32 bits.
constexpr Fixed square_root_by_bits(Fixed a) {
  uint32_t rest = a.bits();
  uint32_t remainder = 0;
  uint32_t root = 0;
  for (int pair = 0; pair < (32 + Fixed::kFractionBits) / 2; ++pair) {
    remainder = remainder << 2 | rest >> 30;
    rest <<= 2;
    const uint32_t trial = root << 2 | 1;
    root <<= 1;
    if (remainder < trial) continue;
    remainder -= trial;
    ++root;
  }
  return Fixed::from_raw(root);
}

inline Fixed square_root(Fixed a) {
  if (a.raw() <= 0) return {};
#if defined(__x86_64__) || defined(__aarch64__) || defined(__wasm__)
  // A double holds the 47-bit radicand exactly, and its correctly rounded root cannot cross a whole
  // number, so the truncation is the exact floor.
  return Fixed::from_raw(static_cast<int64_t>(__builtin_sqrt(a.raw() * double{Fixed::kOne})));
#else
  return square_root_by_bits(a);
#endif
}

// Repeated squaring for the whole part of the exponent, repeated roots for its fraction.
inline Fixed power(Fixed base, Fixed exponent) {
  if (exponent.raw() < 0) {
    base = Fixed(1) / base;
    exponent = -exponent;
  }
  Fixed result(1);
  Fixed square = base;
  for (uint32_t rest = exponent.bits() >> Fixed::kFractionBits; rest != 0; rest >>= 1) {
    if ((rest & 1) != 0) result = result * square;
    square = square * square;
  }
  Fixed root = base;
  for (uint32_t rest = exponent.bits() << Fixed::kFractionBits; rest != 0; rest <<= 1) {
    root = square_root(root);
    if (static_cast<int32_t>(rest) < 0) result = result * root;
  }
  return result;
}

}  // namespace cw
