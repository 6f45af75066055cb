// What the worst frames did beyond a usual one.
//
// The usual frame is the mean of the middle half of the typical frames, by cycles, so neither the
// spikes nor a quiet screen sway it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compiler/bench/frames.h"
#include "compiler/bench/outline.h"

namespace cw::bench {

struct WorstFrame {
  // A function that spent more than usual, without its callees.
  struct Cause {
    std::string function;
    Outline::Line line;  // The one that grew most.
    double extra_cycles = 0;
  };

  Frame frame;
  double extra_cycles = 0;
  std::vector<std::string> calls;  // The longest chain of calls that holds most of those.
  std::vector<Cause> causes;       // The largest first.
};

struct WorstFrames {
  std::vector<bool> is_usual;  // By span.
  double usual_cycles = 0;
  // The worst first. Those that are like a worse one, or little worse than usual, are left out.
  std::vector<WorstFrame> frames;
};

WorstFrames explain_worst_frames(const Outline& outline, const Run& counted, const Frames& frames);

}  // namespace cw::bench
