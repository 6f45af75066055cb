// Draws a whole row of map cells at once, which is quicker than one by one if most are there.
//
// The cells' texels are first copied side by side, so that the screen is then painted a full vector
// at a time. The ink must not be the general one.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "runtime/machine/graphics/sprite_ink.h"

namespace cw::machine {

class CellRow {
 public:
  // A row shows 17 cells at most, and they are read in fours.
  static constexpr int32_t kTilesRead = 20;

  // The first cell's left edge is at `x`, which is less than a cell to the left of `visible`.
  CellRow(int32_t x, const Box& visible)
      : first_byte_(kMargin + (x >> 1)), is_shifted_((x & 1) != 0), visible_(visible) {}

  // Bit i of `drawn` says whether to draw `tiles[i]`. Their top edge is at `y`.
  [[gnu::noinline]] void draw(SpriteInk<false> ink, const Byte* sheet, const Byte* tiles,
                              uint32_t drawn, int32_t y) {
    covered_ = {};
    // Four cells make a vector.
    for (ptrdiff_t at = first_byte_; drawn != 0; at += kVectorBytes, tiles += 4, drawn >>= 4) {
      if ((drawn & 0xf) == 0) continue;
      const auto sprite = [&](size_t cell) { return sheet + kSpriteOffsets[tiles[cell]]; };
      const Byte* const sprites[] = {sprite(0), sprite(1), sprite(2), sprite(3)};
      store(&covered_[at], (U32x4{1, 2, 4, 8} & drawn) != 0);
#pragma GCC unroll 8
      for (int32_t line = 0; line < kSpriteSide; ++line) {
        const auto texels = [&](size_t cell) {
          return load<uint32_t>(sprites[cell] + line * kRowBytes);
        };
        store(&texels_[line][at], U32x4{texels(0), texels(1), texels(2), texels(3)});
      }
    }
    const SpanMask span(visible_.left, visible_.right);
    const int32_t top = std::max(y, visible_.top);
    const int32_t bottom = std::min(y + kSpriteSide, visible_.bottom);
    for (int32_t at = vector_at(visible_.left); 2 * at < visible_.right; at += kVectorBytes) {
      const Nibbles covered = nibbles_at(covered_, at);
      const U8x16 coverage = (covered.even | to_high_nibbles(covered.odd)) & span[at];
      if (lane_bits(as_bytes(coverage == 0)) == kAllLanes) continue;
      for (int32_t line = top; line < bottom; ++line) {
        const Nibbles texels = nibbles_at(texels_[line - y], at);
        ink.paint_vector(at, line, texels.even, texels.odd, coverage);
      }
    }
  }

 private:
  static constexpr int32_t kCellBytes = kSpriteSide / 2;
  static constexpr int32_t kMargin = kVectorBytes;

  // A row of the screen between margins. If shifted, each pixel is one to the left of its place.
  using Line = std::array<uint8_t, kMargin + kRowBytes + kMargin>;

  struct Nibbles {
    U8x16 even;
    U8x16 odd;
  };

  Nibbles nibbles_at(const Line& line, int32_t at) const {
    const U8x16 pairs = load(&line[kMargin + at]);
    if (is_shifted_) return {load(&line[kMargin + at - 1]) >> 4, pairs & 0x0f};
    return {pairs & 0x0f, pairs >> 4};
  }

  int32_t first_byte_;
  bool is_shifted_;
  Box visible_;
  Line covered_ = {};
  std::array<Line, kSpriteSide> texels_ = {};
};

}  // namespace cw::machine
