// What each frame cost.
//
// A frame runs from one flip to the next, as stat(1) does, however many pictures the clock showed
// on the way. Where no flip follows, each picture is a frame, and uses the whole budget by nature.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "compiler/bench/runs.h"
#include "compiler/bench/statistics.h"

namespace cw::bench {

// What one frame spent, or several together.
struct Totals {
  int64_t frames = 0;
  int64_t cycles = 0;
  int64_t system_cycles = 0;
  int64_t native_ns = 0;
  int64_t allocated_bytes = 0;
  int64_t collections = 0;

  // An amount in these frames, for the mean one.
  template <typename Amount>
  double a_frame(Amount amount) const {
    return frames == 0 ? 0 : static_cast<double>(amount) / static_cast<double>(frames);
  }
  // The console's time for these cycles, over the native time. It is 0 if they were not timed.
  double times_faster() const;
};

struct Frame {
  enum class Kind : uint8_t {
    kStartUp,  // Up to the first flip, so with the top level and `_init`.
    kFlipped,
    kUnflipped,
  };

  Kind kind = Kind::kUnflipped;
  Range pictures = {0, 0};
  int64_t budget = 0;
  Totals spent = {.frames = 1};

  int64_t number() const { return pictures.last; }
  double cpu_percent() const;
  // How long the console gives it.
  double seconds() const;
};

struct Frames {
  std::vector<Frame> all;  // Those within the range.
  bool cart_flips = false;

  // These are of the typical frames.
  Spread cpu_percent;
  Spread native_ns;
  Frame worst;
  int64_t over_budget = 0;
  int64_t dropped = 0;  // The pictures that the console would miss.

  bool has(Frame::Kind kind) const;
  // The flipped ones, or all if there are none.
  std::vector<Frame> typical() const;

  Range whole() const;
  // The whole without start-up, unless no flipped frame follows that.
  Range steady() const;
  Totals totals(Range range) const;
};

// Each picture's native time is its median over `timed`, or 0 if that is empty.
Frames measure_frames(const Run& counted, const std::vector<Run>& timed, Range range = {});

}  // namespace cw::bench
