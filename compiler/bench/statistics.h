// What a set of measurements comes to.
#pragma once

#include <span>
#include <vector>

namespace cw::bench {

struct Spread {
  double mean = 0;
  double p99 = 0;
  double worst = 0;
};

Spread spread_of(std::vector<double> values);

// The true mean is within `margin` of `mean`, with a confidence of 95%.
struct Estimate {
  double mean = 0;
  double margin = 0;
};

// It needs at least five values.
Estimate estimate_mean(std::span<const double> values);

}  // namespace cw::bench
