// A vector that holds half a row of the screen, and how texels are painted on one.
//
// It is two ordinary vectors side by side, its "parts", and a shuffle of bytes stays within each.
//
// Only this folder may include it, and only if CW_BUILDS_WIDE. Every function that handles such a
// vector is marked CW_AVX2, for the reason that wide/row.h gives.
#pragma once

#include <immintrin.h>

#include <cstdint>

#include "runtime/machine/avx2/avx2.h"
#include "runtime/machine/graphics/sprite_ink.h"

#define CW_AVX2 [[gnu::target("avx2,bmi,bmi2"), gnu::flatten]]

namespace cw::machine::avx2 {

inline constexpr int32_t kHalfBytes = kRowBytes / 2;
inline constexpr int32_t kHalfPixels = kScreenSide / 2;
inline constexpr int32_t kOctetsInHalf = kHalfBytes / kOctetBytes;

using U8x32 = uint8_t __attribute__((vector_size(kHalfBytes)));
using U16x16 = uint16_t __attribute__((vector_size(kHalfBytes)));
using I16x16 = int16_t __attribute__((vector_size(kHalfBytes)));
using U32x8 = uint32_t __attribute__((vector_size(kHalfBytes)));
using I32x8 = int32_t __attribute__((vector_size(kHalfBytes)));
using U64x4 = uint64_t __attribute__((vector_size(kHalfBytes)));

inline constexpr U32x8 kOctetNumbers = {0, 1, 2, 3, 4, 5, 6, 7};

CW_AVX2 inline U8x32 each_octet(Octet octet) { return U8x32(U32x8{} + octet); }

CW_AVX2 inline U8x32 load_half(const void* from) {
  return U8x32(_mm256_loadu_si256(static_cast<const __m256i_u*>(from)));
}

CW_AVX2 inline void store_half(void* to, U8x32 half) {
  _mm256_storeu_si256(static_cast<__m256i_u*>(to), __m256i(half));
}

CW_AVX2 inline U8x32 from_parts(U8x16 low, U8x16 high) {
  return U8x32(_mm256_set_m128i(__m128i(high), __m128i(low)));
}

CW_AVX2 inline U8x32 in_both_parts(U8x16 part) { return from_parts(part, part); }
CW_AVX2 inline U8x16 low_part(U8x32 half) { return U8x16(_mm256_castsi256_si128(__m256i(half))); }

CW_AVX2 inline U8x16 high_part(U8x32 half) {
  return U8x16(_mm256_extracti128_si256(__m256i(half), 1));
}

// The top bit of each byte.
CW_AVX2 inline uint32_t lane_bits(U8x32 lanes) { return _mm256_movemask_epi8(__m256i(lanes)); }

// `lookup` in each part. It ignores bits 4-6 of an index.
CW_AVX2 inline U8x32 pick_bytes(U8x32 table, U8x32 indices) {
  return U8x32(_mm256_shuffle_epi8(__m256i(table), __m256i(indices)));
}

// The byte of `ones` where that of `choices` has the bit `kBit`, and of `zeros` elsewhere.
template <int32_t kBit>
CW_AVX2 U8x32 choose_by_bit(U8x32 choices, U8x32 ones, U8x32 zeros) {
  const U16x16 top_bits = U16x16(choices) << (7 - kBit);
  return U8x32(_mm256_blendv_epi8(__m256i(zeros), __m256i(ones), __m256i(top_bits)));
}

// The texel that each pair has for an even or an odd column.
CW_AVX2 inline U8x32 nibbles_of(U8x32 pairs, U8x32 columns) {
  return choose_by_bit<0>(columns, U8x32(U16x16(pairs) >> 4), pairs) & kColourMask;
}

// The top sixteen bits of the first lane of `even`, then of `odd`, then of the second, and so on.
CW_AVX2 inline U16x16 interleave_tops(U32x8 even, U32x8 odd) {
  constexpr int kOddLanes = 0xaa;
  return U16x16(_mm256_blend_epi16(__m256i(even >> 16), __m256i(odd), kOddLanes));
}

// The coverage of the pixels in [left, right) of a row. Both are 0 to 128.
class RowSpan : public SpanMask {
 public:
  using SpanMask::SpanMask;

  CW_AVX2 U8x32 half(ptrdiff_t at) const { return load_half(left_ + at) & ~load_half(right_ + at); }
};

struct HalfPaint {
  U8x32 colours;
  U8x32 mask;

  CW_AVX2 static HalfPaint of(const Paint<Octet>& octet) {
    return {each_octet(octet.colours), each_octet(octet.mask)};
  }

  CW_AVX2 HalfPaint within(U8x32 coverage) const { return {colours, mask & coverage}; }
  CW_AVX2 U8x32 over(U8x32 old) const { return old ^ ((old ^ colours) & mask); }

  CW_AVX2 void paint(Byte* pixels, U8x32 coverage) const {
    store_half(pixels, within(coverage).over(load_half(pixels)));
  }
};

// The draw palette and its transparency. A texel of `kNoIndex` draws nothing.
class HalfInk {
 public:
  CW_AVX2 static U8x32 draw_palette() { return in_both_parts(load(&ram[reg::kDrawPalette])); }

  CW_AVX2 HalfInk() : HalfInk(draw_palette()) {}

  CW_AVX2 explicit HalfInk(U8x32 entries) {
    even_ = {entries & kColourMask, U8x32(entries < kPaletteSize) & kColourMask};
    odd_ = {U8x32(U16x16(even_.colours) << 4), U8x32(U16x16(even_.mask) << 4)};
  }

  // In the low nibbles.
  CW_AVX2 HalfPaint paint_for(U8x32 texels) const { return through(even_, texels); }

  CW_AVX2 HalfPaint paint_for(U8x32 even_texels, U8x32 odd_texels) const {
    const HalfPaint even = through(even_, even_texels);
    const HalfPaint odd = through(odd_, odd_texels);
    return {even.colours | odd.colours, even.mask | odd.mask};
  }

  CW_AVX2 HalfPaint paint_for_pairs(U8x32 pairs) const {
    return paint_for(pairs & kColourMask, pairs >> 4);
  }

 private:
  CW_AVX2 static HalfPaint through(const HalfPaint& tables, U8x32 texels) {
    return {pick_bytes(tables.colours, texels), pick_bytes(tables.mask, texels)};
  }

  HalfPaint even_;
  HalfPaint odd_;
};

}  // namespace cw::machine::avx2
