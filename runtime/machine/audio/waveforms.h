// The pitched waveforms. Each maps a vector (lanes.h) of 16-bit phases to one of samples.
#pragma once

#include <cstdint>

#include "runtime/machine/audio/lanes.h"

namespace cw::machine::audio {

inline constexpr uint32_t kCycle = 1 << 16;
inline constexpr int16_t kSquarePeak = 6143;

// 0 at the start of the cycle, rising to its middle and falling back.
template <typename Vector>
[[gnu::always_inline]] inline Vector fold(Vector t) {
  return t ^ as_unsigned(as_signed(t) >> 15);
}

struct Triangle {
  [[gnu::always_inline]] static auto at(auto t) {
    return as_signed(scale(fold(t), kCycle * 3 / 4) - 12288);
  }
};

template <uint16_t kSummit>
struct TiltedSaw {
  [[gnu::always_inline]] static auto at(auto t) {
    constexpr uint16_t kHeight = 24576;
    const auto rise = scale(t, kHeight * kCycle / kSummit);
    const auto fall = ~t * uint16_t{kHeight / (kCycle - kSummit)};
    return as_signed((t < kSummit ? rise : fall) - uint16_t{kHeight / 2});
  }
};

struct BuzzingTriangle {
  [[gnu::always_inline]] static auto at(auto t) {
    return Triangle::at(t) - (Triangle::at(t) >> 2) + (TiltedSaw<57344>::at(t) >> 2);
  }
};

struct Saw {
  [[gnu::always_inline]] static auto at(auto t) { return as_signed(t / 4 - 8192); }
};

struct BuzzingSaw {
  [[gnu::always_inline]] static auto at(auto t) { return as_signed(t / 8 + t / 16 - 8192); }
};

// Takes a phase that runs at half speed, and so adds the octave below.
struct BuzzingSawUndertone {
  [[gnu::always_inline]] static auto at(auto t) { return as_signed((t + t) / 8 + t / 8 - 8192); }
};

template <uint16_t kEdge, int16_t kPeak = kSquarePeak>
struct Square {
  [[gnu::always_inline]] static auto at(auto t) {
    return kPeak - (as_signed(t < kEdge) & int16_t{2 * kPeak});
  }
};

// Two triangles a cycle, the second two thirds as high.
struct Organ {
  [[gnu::always_inline]] static auto at(auto t) {
    const auto height = fold(t + t) / 2;
    return as_signed((as_signed(t) < 0 ? scale(height, kCycle * 2 / 3) : height) - 8192);
  }
};

}  // namespace cw::machine::audio
