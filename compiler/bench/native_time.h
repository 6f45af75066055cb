// Shares out the optimised build's time by where its samples fell.
//
// A sample belongs to the innermost line of the cart in its stack, inlined or not, so a builtin's
// time goes to the line that called it. A line's time is split among its places by their cycles.
#pragma once

#include <span>
#include <string>

#include "compiler/bench/costs.h"

namespace cw::bench {

// The time that belongs to no line.
struct Overheads {
  double collection_ns = 0;
  double player_ns = 0;  // Sound, input and the display.
};

Overheads share_native_time(const Outline& outline, const std::string& program_path,
                            std::span<const profiler::SampleRecord> samples, double total_ns,
                            Costs& costs);

}  // namespace cw::bench
