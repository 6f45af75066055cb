#include "compiler/bench/statistics.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cw::bench {
namespace {

double mean_of(std::span<const double> values) {
  return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

// Student's t for a two-sided 95%, by its series around the normal's. Within 1% from 4 degrees.
double student_t(double degrees) {
  constexpr double kZ = 1.959964;
  const double first = (std::pow(kZ, 3) + kZ) / 4;
  const double second = (5 * std::pow(kZ, 5) + 16 * std::pow(kZ, 3) + 3 * kZ) / 96;
  return kZ + first / degrees + second / (degrees * degrees);
}

}  // namespace

Spread spread_of(std::vector<double> values) {
  if (values.empty()) return {};
  std::ranges::sort(values);
  const size_t rank = (values.size() * 99 + 99) / 100;
  return {mean_of(values), values[rank - 1], values.back()};
}

Estimate estimate_mean(std::span<const double> values) {
  const auto count = static_cast<double>(values.size());
  const double mean = mean_of(values);
  double squares = 0;
  for (const double each : values) {
    squares += (each - mean) * (each - mean);
  }
  return {mean, student_t(count - 1) * std::sqrt(squares / (count - 1) / count)};
}

}  // namespace cw::bench
