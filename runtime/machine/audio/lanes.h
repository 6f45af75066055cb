// Vectors of 16-bit samples or phases, of one lane, eight or sixteen.
//
// The synth is written once, for any number of lanes, and `with_most_lanes` compiles it again for
// AVX2. Only code that is inlined there gets those instructions, and a call out of it would pass a
// long vector wrongly. So every function that takes or returns such a vector is `always_inline`.
#pragma once

#include <cstdint>
#include <cstring>

#include "runtime/machine/avx2/avx2.h"
#include "runtime/machine/vector.h"

#if CW_BUILDS_WIDE
#include <immintrin.h>

// The compilers warn of those calls even though none is left.
#pragma GCC diagnostic ignored "-Wpsabi"
#endif

namespace cw::machine::audio {

// What every processor of the target has.
inline constexpr int32_t kLanes = kHasVectors ? 8 : 1;

template <size_t kBytes>
struct VectorsOfSize {
  // GCC ignores the attribute in a `using` that depends on a template's parameter.
  typedef uint16_t Unsigned __attribute__((vector_size(kBytes)));  // NOLINT(modernize-use-using)
  typedef int16_t Signed __attribute__((vector_size(kBytes)));     // NOLINT(modernize-use-using)
};

template <typename Vector>
using UnsignedLike = typename VectorsOfSize<sizeof(Vector)>::Unsigned;
template <typename Vector>
using SignedLike = typename VectorsOfSize<sizeof(Vector)>::Signed;

template <typename Vector>
inline constexpr int32_t kLanesIn = sizeof(Vector) / sizeof(int16_t);

using Unsigned = VectorsOfSize<2 * kLanes>::Unsigned;
using Signed = VectorsOfSize<2 * kLanes>::Signed;

template <typename Vector>
[[gnu::always_inline]] inline SignedLike<Vector> as_signed(Vector lanes) {
  return SignedLike<Vector>(lanes);
}

template <typename Vector>
[[gnu::always_inline]] inline UnsignedLike<Vector> as_unsigned(Vector lanes) {
  return UnsignedLike<Vector>(lanes);
}

template <typename Vector>
[[gnu::always_inline]] inline UnsignedLike<Vector> all_lanes(uint32_t value) {
  return UnsignedLike<Vector>{} + static_cast<uint16_t>(value);
}

template <typename Vector>
[[gnu::always_inline]] inline Vector load_lanes(const void* from) {
  Vector lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

template <typename Vector>
[[gnu::always_inline]] inline void store_lanes(void* to, Vector lanes) {
  std::memcpy(to, &lanes, sizeof lanes);
}

// These multiply by `factor / 65536`. Compilers miss the instructions when it is not a constant.

inline void scale_in_place(Unsigned& lanes, uint32_t factor) {
#if defined(__x86_64__) && !defined(CW_NO_VECTORS)
  lanes = as_unsigned(
      __builtin_ia32_pmulhuw128(as_signed(lanes), as_signed(all_lanes<Unsigned>(factor))));
#else
  using Wide = uint32_t __attribute__((vector_size(4 * kLanes)));
  lanes = __builtin_convertvector(__builtin_convertvector(lanes, Wide) * factor >> 16, Unsigned);
#endif
}

inline void scale_in_place(Signed& lanes, int16_t factor) {
#if defined(__x86_64__) && !defined(CW_NO_VECTORS)
  lanes = __builtin_ia32_pmulhw128(lanes, Signed{} + factor);
#else
  using Wide = int32_t __attribute__((vector_size(4 * kLanes)));
  lanes = __builtin_convertvector(__builtin_convertvector(lanes, Wide) * factor >> 16, Signed);
#endif
}

#if CW_BUILDS_WIDE

using LongUnsigned = VectorsOfSize<sizeof(__m256i)>::Unsigned;
using LongSigned = VectorsOfSize<sizeof(__m256i)>::Signed;

[[gnu::target("avx2")]] inline void scale_in_place(LongUnsigned& lanes, uint32_t factor) {
  lanes = LongUnsigned(
      _mm256_mulhi_epu16(__m256i(lanes), _mm256_set1_epi16(static_cast<int16_t>(factor))));
}

[[gnu::target("avx2")]] inline void scale_in_place(LongSigned& lanes, int16_t factor) {
  lanes = LongSigned(_mm256_mulhi_epi16(__m256i(lanes), _mm256_set1_epi16(factor)));
}

template <typename Work, typename... Arguments>
[[gnu::target("avx2,bmi,bmi2"), gnu::flatten]] auto with_avx2(Arguments... arguments) {
  return Work::template run<LongUnsigned>(arguments...);
}

// It is out of line so that the way to `with_avx2` saves no registers.
template <typename Work, typename... Arguments>
[[gnu::noinline]] auto without_avx2(Arguments... arguments) {
  return Work::template run<Unsigned>(arguments...);
}

#endif

template <typename Vector, typename Factor>
[[gnu::always_inline]] inline Vector scale(Vector lanes, Factor factor) {
  scale_in_place(lanes, factor);
  return lanes;
}

// Calls `Work::run<Vector>` with the longest unsigned vector that this processor has.
template <typename Work, typename... Arguments>
[[gnu::always_inline]] inline auto with_most_lanes(Arguments... arguments) {
#if CW_BUILDS_WIDE
  return avx2::is_usable ? with_avx2<Work>(arguments...) : without_avx2<Work>(arguments...);
#else
  return Work::template run<Unsigned>(arguments...);
#endif
}

}  // namespace cw::machine::audio
