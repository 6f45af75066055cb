// Shares out the optimised build's time by where its samples fell.
//
// A sample belongs to the innermost line of the cart in its stack, so a builtin's time goes to the
// line that called it. A line's time is split among its places by their cycles.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "compiler/bench/costs.h"

namespace cw::bench {

// One sample, or one place's part of it.
struct Sample {
  enum class Kind : uint8_t { kCart, kCollection, kPlayer };

  int64_t picture = 0;
  Kind kind = Kind::kCart;
  uint32_t place = 0;
  double weight = 1;
};

std::vector<Sample> locate_samples(const Outline& outline, const Costs& costs,
                                   const std::string& program_path,
                                   std::span<const profiler::SampleRecord> records);

// The time that belongs to no line.
struct Overheads {
  double collection_ns = 0;
  double player_ns = 0;  // Sound, input and the display.
};

// `total_ns` is the time of the pictures in `range`.
Overheads share_native_time(const Outline& outline, std::span<const Sample> samples, Range range,
                            double total_ns, Costs& costs);

}  // namespace cw::bench
