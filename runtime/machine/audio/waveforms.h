// The pitched waveforms. Each maps a vector of 16-bit phases to one of samples.
//
// On a machine without vectors, a vector has one lane.
#pragma once

#include <bit>
#include <cstdint>

#include "runtime/machine/vector.h"

namespace cw::machine::audio {

inline constexpr int32_t kLanes = kHasVectors ? 8 : 1;

using Unsigned = uint16_t __attribute__((vector_size(2 * kLanes)));
using Signed = int16_t __attribute__((vector_size(2 * kLanes)));

inline constexpr int32_t kCycle = 1 << 16;
inline constexpr int16_t kSquarePeak = 6143;

inline Signed as_signed(Unsigned lanes) { return std::bit_cast<Signed>(lanes); }
inline Unsigned as_unsigned(Signed lanes) { return std::bit_cast<Unsigned>(lanes); }
inline Unsigned all_lanes(uint32_t value) { return Unsigned{} + static_cast<uint16_t>(value); }

// `lanes * factor / 65536`. Compilers miss the instruction when the factor is not a constant.
inline Unsigned scale(Unsigned lanes, uint32_t factor) {
#if defined(__x86_64__) && !defined(CW_NO_VECTORS)
  return as_unsigned(__builtin_ia32_pmulhuw128(as_signed(lanes), as_signed(all_lanes(factor))));
#else
  using Wide = uint32_t __attribute__((vector_size(4 * kLanes)));
  return __builtin_convertvector(__builtin_convertvector(lanes, Wide) * factor >> 16, Unsigned);
#endif
}

inline Signed scale(Signed lanes, int16_t factor) {
#if defined(__x86_64__) && !defined(CW_NO_VECTORS)
  return __builtin_ia32_pmulhw128(lanes, Signed{} + factor);
#else
  using Wide = int32_t __attribute__((vector_size(4 * kLanes)));
  return __builtin_convertvector(__builtin_convertvector(lanes, Wide) * factor >> 16, Signed);
#endif
}

// 0 at the start of the cycle, rising to its middle and falling back.
inline Unsigned fold(Unsigned t) { return t ^ as_unsigned(as_signed(t) >> 15); }

inline Signed triangle(Unsigned t) { return as_signed(scale(fold(t), kCycle * 3 / 4) - 12288); }

template <uint16_t kSummit>
Signed tilted_saw(Unsigned t) {
  constexpr uint16_t kHeight = 24576;
  const Unsigned rise = scale(t, uint32_t{kHeight} * kCycle / kSummit);
  const Unsigned fall = ~t * uint16_t{kHeight / (kCycle - kSummit)};
  return as_signed(blend(as_unsigned(t < kSummit), rise, fall) - uint16_t{kHeight / 2});
}

inline Signed buzzing_triangle(Unsigned t) {
  return triangle(t) - (triangle(t) >> 2) + (tilted_saw<57344>(t) >> 2);
}

inline Signed saw(Unsigned t) { return as_signed(t / 4 - 8192); }

inline Signed buzzing_saw(Unsigned t) { return as_signed(t / 8 + t / 16 - 8192); }

// Takes a phase that runs at half speed, and so adds the octave below.
inline Signed buzzing_saw_undertone(Unsigned t) { return as_signed((t + t) / 8 + t / 8 - 8192); }

template <uint16_t kEdge, int16_t kPeak = kSquarePeak>
Signed square(Unsigned t) {
  return kPeak - ((t < kEdge) & int16_t{2 * kPeak});
}

// Two triangles a cycle, the second two thirds as high.
inline Signed organ(Unsigned t) {
  const Unsigned height = fold(t + t) / 2;
  const Unsigned second_half = as_unsigned(as_signed(t) >> 15);
  return as_signed(blend(second_half, scale(height, kCycle * 2 / 3), height) - 8192);
}

}  // namespace cw::machine::audio
