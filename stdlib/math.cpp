#include "stdlib/math.h"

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

// The console uses 11 fraction bits of a slope.
constexpr int32_t kSlopeSteps = 2048;

// Sums the angle from each slope to the next, whose tangent is so small that two terms of the
// series are exact to far below the table's last bit.
constexpr auto make_octant_angles() {
  std::array<uint16_t, kSlopeSteps + 1> table{};
  double radians = 0;
  for (int32_t slope = 1; slope <= kSlopeSteps; ++slope) {
    const double step = double{kSlopeSteps} / (kSlopeSteps * kSlopeSteps + slope * (slope - 1));
    radians += step - step * step * step / 3;
    const auto half_units = static_cast<int32_t>(radians * (4 * kQuarterTurn) / std::numbers::pi);
    table[slope] = static_cast<uint16_t>((half_units + 1) / 2);
  }
  return table;
}

constexpr auto kOctantAngles = make_octant_angles();

// The angle whose tangent is `slope`, which is at most 1.
int32_t octant_angle(Fixed slope) {
  return kOctantAngles[slope.bits() / (Fixed::kOne / kSlopeSteps)];
}

}  // namespace

constinit const std::array<int32_t, kQuarterTurn / 4 + 1> kQuarterSine = make_quarter_sine();

Fixed atan2(Fixed dx, Fixed dy) {
  int32_t angle = kQuarterTurn;
  if (dx.raw() != 0) {
    const Fixed slope = absolute(dy / dx);
    angle = slope <= Fixed(1) ? octant_angle(slope) : kQuarterTurn - octant_angle(Fixed(1) / slope);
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
