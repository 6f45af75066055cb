// One cell of the sheet in a vector, with a line in each octet, and how it is painted.
//
// A word is stored on each of the eight lines, even where it is off the screen. That changes
// nothing, and RAM goes on for long enough at both ends.
#pragma once

#include <cstdint>

#include "runtime/machine/avx2/half_row.h"

namespace cw::machine::avx2 {

// An octet from each of eight places.
template <typename PlaceOf>
CW_AVX2 U8x32 octets_from(PlaceOf place_of) {
  U32x8 octets = {};
#pragma GCC unroll 8
  for (ptrdiff_t i = 0; i < kOctetsInHalf; ++i) {
    octets[i] = load_octet(place_of(i));
  }
  return U8x32(octets);
}

CW_AVX2 inline U8x32 lines_from(const Byte* corner) {
  return octets_from([corner](ptrdiff_t line) { return corner + line * kRowBytes; });
}

CW_AVX2 inline U8x32 texels_of(size_t sprite) {
  return lines_from(&ram[region::kSheet + kSpriteOffsets[sprite]]);
}

// The coverage of the lines of a cell that lie in a box.
class VisibleLines {
 public:
  CW_AVX2 explicit VisibleLines(const Box& box)
      : past_top_(I32x8(kOctetNumbers) - box.top), past_bottom_(past_top_ - box.height()) {}

  // The cell's top edge is at `y`.
  CW_AVX2 U8x32 operator[](int32_t y) const {
    return U8x32(((past_bottom_ + y) & ~(past_top_ + y)) >> 31);
  }

 private:
  I32x8 past_top_;
  I32x8 past_bottom_;
};

// Paints cells that start on an octet of the screen.
class AlignedPainter {
 public:
  explicit AlignedPainter(int32_t /*x*/) {}

  CW_AVX2 static void paint(const HalfPaint& cell, Byte* corner) {
    const auto lines = U32x8(cell.over(lines_from(corner)));
#pragma GCC unroll 8
    for (ptrdiff_t line = 0; line < kSpriteSide; ++line) {
      store_octet(corner + line * kRowBytes, lines[line]);
    }
  }
};

// Paints cells that start some way into an octet.
class ShiftedPainter {
 public:
  CW_AVX2 explicit ShiftedPainter(int32_t x) : bits_(U64x4{} + uint64_t{4} * (x & 7)) {}

  CW_AVX2 void paint(const HalfPaint& cell, Byte* corner) const {
    paint_lines<0>(cell, corner);
    paint_lines<2>(cell, corner);
  }

 private:
  // Lines 0, 1, 4 and 5 of a cell, or the other four, each moved right within a word.
  template <int32_t kFirstLine>
  CW_AVX2 U8x32 in_words(U8x32 lines) const {
    const __m256i words = kFirstLine == 0 ? _mm256_unpacklo_epi32(__m256i(lines), __m256i{})
                                          : _mm256_unpackhi_epi32(__m256i(lines), __m256i{});
    return U8x32(_mm256_sllv_epi64(words, __m256i(bits_)));
  }

  template <int32_t kFirstLine>
  CW_AVX2 void paint_lines(const HalfPaint& cell, Byte* corner) const {
    constexpr ptrdiff_t kLines[] = {kFirstLine, kFirstLine + 1, kFirstLine + 4, kFirstLine + 5};
    U64x4 words = {};
#pragma GCC unroll 4
    for (int32_t i = 0; i < 4; ++i) {
      words[i] = load<uint64_t>(corner + kLines[i] * kRowBytes);
    }
    const HalfPaint moved = {in_words<kFirstLine>(cell.colours), in_words<kFirstLine>(cell.mask)};
    words = U64x4(moved.over(U8x32(words)));
#pragma GCC unroll 4
    for (int32_t i = 0; i < 4; ++i) {
      store<uint64_t>(corner + kLines[i] * kRowBytes, words[i]);
    }
  }

  U64x4 bits_;
};

}  // namespace cw::machine::avx2
