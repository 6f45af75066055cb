// Arithmetic, trigonometry and random numbers, bit for bit as on the console.
#pragma once

#include <array>
#include <cstdint>

#include "runtime/lua/fixed.h"
#include "runtime/machine/random.h"
#include "stdlib/builtin.h"

namespace cw::lib {

inline int32_t flr(Fixed x) { return x.to_int(); }
inline int32_t ceil(Fixed x) { return ceiling(x).to_int(); }
inline Fixed abs(Fixed x) { return absolute(x); }
inline int32_t sgn(Fixed x) { return x.raw() < 0 ? -1 : 1; }
inline Fixed min(Fixed a, Fixed b) { return Fixed::from_raw(a < b ? a.raw() : b.raw()); }
inline Fixed max(Fixed a, Fixed b) { return Fixed::from_raw(a < b ? b.raw() : a.raw()); }
inline Fixed mid(Fixed a, Fixed b, Fixed c) { return max(min(a, b), min(max(a, b), c)); }
inline Fixed sqrt(Fixed x) { return square_root(x); }

inline constexpr int32_t kQuarterTurn = Fixed::kOne / 4;
// The sine of every fourth angle of the first quarter, and of its end.
extern const std::array<int32_t, kQuarterTurn / 4 + 1> kQuarterSine;

// Angles are in turns, and the screen's y points down, so this is the negative of the usual sine.
inline Fixed sin(Fixed angle) {
  const int32_t raw = angle.raw();
  const int32_t within = ((raw & kQuarterTurn) != 0 ? ~raw : raw) & (kQuarterTurn - 1);
  const int32_t size = kQuarterSine[static_cast<size_t>(within + 2) / 4];
  return Fixed::from_raw((raw & 2 * kQuarterTurn) != 0 ? size : -size);
}

inline Fixed cos(Fixed angle) { return sin(angle - Fixed::from_raw(kQuarterTurn)); }

[[gnu::const]] Fixed atan2(Fixed dx, Fixed dy);

inline Fixed band(Fixed a, Fixed b) { return a & b; }
inline Fixed bor(Fixed a, Fixed b) { return a | b; }
inline Fixed bxor(Fixed a, Fixed b) { return a ^ b; }
inline Fixed bnot(Fixed a) { return ~a; }
inline Fixed shl(Fixed a, Fixed count) { return shift_left(a, count); }
inline Fixed shr(Fixed a, Fixed count) { return shift_right(a, count); }
inline Fixed lshr(Fixed a, Fixed count) { return shift_right_logical(a, count); }
inline Fixed rotl(Fixed a, Fixed count) { return rotate_left(a, count); }
inline Fixed rotr(Fixed a, Fixed count) { return rotate_right(a, count); }

inline Fixed random_below(Fixed limit) {
  return limit.raw() == 0 ? Fixed() : Fixed::from_raw(machine::next_random() % limit.bits());
}

Value random_item(const Table* table);

inline Value rnd(Optional range) {
  if (!range.given()) return random_below(Fixed(1));
  if (range.value().is_table()) return random_item(range.value().table());
  return random_below(number_argument(range.value()));
}

void srand(Fixed seed);

}  // namespace cw::lib
