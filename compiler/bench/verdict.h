// One sentence on whether the frames fit, which the terminal and the page both show.
#pragma once

#include <cstdint>
#include <string>

#include "compiler/bench/frames.h"

namespace cw::bench {

struct Verdict {
  enum class Tone : uint8_t { kPlain, kGood, kBad };

  std::string text;
  Tone tone = Tone::kPlain;
};

Verdict verdict_on(const Frames& frames);

}  // namespace cw::bench
