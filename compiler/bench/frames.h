// What each frame cost.
//
// A frame runs from one flip to the next, as stat(1) does, however many pictures the clock showed
// on the way. Where no flip follows, each picture is a frame, and uses the whole budget by nature.
#pragma once

#include <cstdint>
#include <vector>

#include "compiler/bench/runs.h"

namespace cw::bench {

struct Frame {
  enum class Kind : uint8_t {
    kStartUp,  // Up to the first flip, so with the top level and `_init`.
    kFlipped,
    kUnflipped,
  };

  Kind kind = Kind::kUnflipped;
  int64_t number = 0;  // Of its last picture, from 1.
  int64_t cycles = 0;
  int64_t system_cycles = 0;
  int64_t budget = 0;
  int64_t native_ns = 0;

  double cpu_percent() const;
};

struct Spread {
  double mean = 0;
  double p99 = 0;
  double worst = 0;
};

struct Frames {
  std::vector<Frame> all;

  // These are of the flipped frames, or of all if there are none.
  Spread cpu_percent;
  Spread native_ns;
  Frame worst;
  int64_t over_budget = 0;
  int64_t dropped = 0;  // The pictures that the console would miss.

  // These are of the whole run.
  int64_t cycles = 0;
  int64_t system_cycles = 0;
  int64_t total_native_ns = 0;
  int64_t allocated_bytes = 0;
  int64_t collections = 0;

  // The console's time for these cycles, over the native time.
  double times_faster() const;
};

// Each picture's native time is its median over `timed`, which must not be empty.
Frames measure_frames(const Run& counted, const std::vector<Run>& timed);

}  // namespace cw::bench
