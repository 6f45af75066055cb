// The pitched waveforms. Each maps eight 16-bit phases to eight samples.
#pragma once

#include <bit>
#include <cstdint>

#include "runtime/machine/vector.h"

namespace cw::machine::audio {

inline constexpr int32_t kLanes = 8;
inline constexpr int32_t kCycle = 1 << 16;
inline constexpr int16_t kSquarePeak = 6143;

inline I16x8 as_signed(U16x8 lanes) { return std::bit_cast<I16x8>(lanes); }
inline U16x8 as_unsigned(I16x8 lanes) { return std::bit_cast<U16x8>(lanes); }
inline U16x8 all_lanes(uint32_t value) { return U16x8{} + static_cast<uint16_t>(value); }

// `lanes * factor / 65536`. Compilers miss the instruction when the factor is not a constant.
inline U16x8 scale(U16x8 lanes, uint32_t factor) {
#if defined(__SSE2__)
  return as_unsigned(__builtin_ia32_pmulhuw128(as_signed(lanes), as_signed(all_lanes(factor))));
#else
  using U32x8 = uint32_t __attribute__((vector_size(2 * kVectorBytes)));
  return __builtin_convertvector(__builtin_convertvector(lanes, U32x8) * factor >> 16, U16x8);
#endif
}

// 0 at the start of the cycle, rising to its middle and falling back.
inline U16x8 fold(U16x8 t) { return t ^ as_unsigned(as_signed(t) >> 15); }

inline I16x8 triangle(U16x8 t) { return as_signed(scale(fold(t), kCycle * 3 / 4) - 12288); }

template <uint16_t kSummit>
I16x8 tilted_saw(U16x8 t) {
  constexpr uint16_t kHeight = 24576;
  const U16x8 rise = scale(t, uint32_t{kHeight} * kCycle / kSummit);
  const U16x8 fall = ~t * uint16_t{kHeight / (kCycle - kSummit)};
  return as_signed(blend(as_unsigned(t < kSummit), rise, fall) - uint16_t{kHeight / 2});
}

inline I16x8 buzzing_triangle(U16x8 t) {
  return triangle(t) - (triangle(t) >> 2) + (tilted_saw<57344>(t) >> 2);
}

inline I16x8 saw(U16x8 t) { return as_signed(t / 4 - 8192); }

inline I16x8 buzzing_saw(U16x8 t) { return as_signed(t / 8 + t / 16 - 8192); }

// Takes a phase that runs at half speed, and so adds the octave below.
inline I16x8 buzzing_saw_undertone(U16x8 t) { return as_signed((t + t) / 8 + t / 8 - 8192); }

template <uint16_t kEdge, int16_t kPeak = kSquarePeak>
I16x8 square(U16x8 t) {
  return kPeak - ((t < kEdge) & int16_t{2 * kPeak});
}

// Two triangles a cycle, the second two thirds as high.
inline I16x8 organ(U16x8 t) {
  const U16x8 height = fold(t + t) / 2;
  const U16x8 second_half = as_unsigned(as_signed(t) >> 15);
  return as_signed(blend(second_half, scale(height, kCycle * 2 / 3), height) - 8192);
}

}  // namespace cw::machine::audio
