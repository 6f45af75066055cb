#include "stdlib/math.h"

#include <cmath>
#include <cstdlib>
#include <numbers>

namespace cw::lib {
namespace {

// By Taylor's series, which is exact to far below the table's last bit up to a quarter turn.
constexpr double sine_of_radians(double x) {
  double sum = 0;
  double term = x;
  for (int power = 1; power < 20; power += 2) {
    sum += term;
    term *= -x * x / ((power + 1) * (power + 2));
  }
  return sum;
}

constexpr auto make_quarter_sine() {
  std::array<int32_t, kQuarterTurn / 4 + 1> table{};
  for (size_t i = 0; i < table.size(); ++i) {
    const double sine = sine_of_radians(static_cast<double>(i) * std::numbers::pi / 8192);
    table[i] = (static_cast<int32_t>(2 * Fixed::kOne * sine) + 1) / 2;
  }
  return table;
}

// The angle whose tangent is `slope`, at most 1, of which the console uses 11 fraction bits.
int32_t octant_angle(int64_t slope) {
  const double radians = std::atan(static_cast<double>(slope >> 5) / 2048);
  return static_cast<int32_t>(std::lround(radians * (2 * kQuarterTurn) / std::numbers::pi));
}

}  // namespace

constinit const std::array<int32_t, kQuarterTurn / 4 + 1> kQuarterSine = make_quarter_sine();

Fixed atan2(Fixed dx, Fixed dy) {
  int32_t angle = kQuarterTurn;
  if (dx.raw() != 0) {
    const int64_t slope = std::abs(int64_t{dy.raw()}) * Fixed::kOne / std::abs(int64_t{dx.raw()});
    angle = slope <= Fixed::kOne ? octant_angle(slope)
                                 : kQuarterTurn - octant_angle((int64_t{1} << 32) / slope);
  }
  if (dx.raw() < 0) angle = 2 * kQuarterTurn - angle;
  if (dy.raw() > 0) angle = -angle & Fixed::kFractionMask;
  return Fixed::from_raw(angle);
}

Value random_item(const Table* table) {
  const auto count = static_cast<uint32_t>(table->length());
  if (count == 0) return nil;
  return table->get(Whole(static_cast<int32_t>((machine::next_random() >> 8) % count + 1)));
}

}  // namespace cw::lib
