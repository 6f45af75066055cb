// Masks that choose which pixels of the screen to paint, a word (16 pixels) or a vector (32) at a
// time.
//
// Such a mask is a "coverage": it has all ones in the nibbles to be painted. A word or a vector may
// start at any byte of a row, and those placed here never leave it. Coordinates are those of the
// screen, already clipped.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "runtime/machine/memory.h"
#include "runtime/machine/vector.h"

namespace cw::machine {

inline constexpr int32_t kWordBytes = 8;
inline constexpr int32_t kWordPixels = 2 * kWordBytes;
inline constexpr int32_t kVectorPixels = 2 * kVectorBytes;

// A row of zeros and then a row of ones, from which any edge's mask can be loaded. The first is for
// an edge at an even x, and the second at an odd one.
inline constexpr auto kEdges = [] {
  std::array<std::array<uint8_t, 2 * kRowBytes>, 2> edges{};
  for (int32_t i = kRowBytes; i < 2 * kRowBytes; ++i) {
    edges[0][i] = 0xff;
    edges[1][i] = i == kRowBytes ? 0xf0 : 0xff;
  }
  return edges;
}();

using RowCoverage = std::array<U8x16, kRowBytes / kVectorBytes>;

// The coverage of the pixels in [left, right) of a row. Both are 0 to 128, and it may be empty.
class SpanMask {
 public:
  SpanMask(int32_t left, int32_t right) : left_(edge(left)), right_(edge(right)) {}

  // The part of the mask that starts at byte `at` of the row.
  U8x16 operator[](int32_t at) const { return load(left_ + at) & ~load(right_ + at); }
  uint64_t word(int32_t at) const {
    return load<uint64_t>(left_ + at) & ~load<uint64_t>(right_ + at);
  }

  RowCoverage whole_row() const {
    const SpanMask& span = *this;
    return {span[0], span[kVectorBytes], span[2 * kVectorBytes], span[3 * kVectorBytes]};
  }

 protected:
  static const uint8_t* edge(size_t x) { return &kEdges[x % 2][kRowBytes - x / 2]; }

  const uint8_t* left_;
  const uint8_t* right_;
};

// The first byte of the aligned vector of a row that holds pixel x.
inline int32_t vector_at(int32_t x) { return (x & -kVectorPixels) >> 1; }

// The first byte of a word that holds pixel x and lies within the row.
inline int32_t word_at(int32_t x) { return std::min(x >> 1, kRowBytes - kWordBytes); }

// The same for a vector.
inline int32_t vector_from(int32_t x) { return std::min(x >> 1, kRowBytes - kVectorBytes); }

// The coverage of the pixels in [left, right), which must lie in the word that starts at byte `at`.
inline uint64_t word_between(int32_t at, int32_t left, int32_t right) {
  return ~uint64_t{0} >> 4 * (kWordPixels - (right - left)) << 4 * (left - 2 * at);
}

// The colours and the mask of a word or a vector of the screen.
template <typename Bits>
struct Paint {
  Bits colours;
  Bits mask;

  void paint(Byte* pixels, Bits coverage) const {
    const Bits painted = mask & coverage;
    store(pixels, (load<Bits>(pixels) & ~painted) | (colours & painted));
  }

  // Painting the whole row is quicker than mispredicting how much of it to paint.
  void paint(Byte* pixels, const RowCoverage& coverage) const {
#pragma GCC unroll 4
    for (size_t i = 0; i < coverage.size(); ++i) {
      paint(pixels + i * kVectorBytes, coverage[i]);
    }
  }
};

}  // namespace cw::machine
