// Draws a whole row of map cells at once, which is quicker than one by one if few are empty.
//
// The cells' texels are first copied side by side, so that the screen is then painted a full vector
// at a time. The ink (sprite_ink.h) must not be the general one, and its first side must be the
// parity of the cells' left edges.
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
      : first_byte_(kMargin + (x >> 1)), shift_(x & 1), visible_(visible) {}

  // Bit i of `drawn` says whether to draw `tiles[i]`. Their top edge is at `y`.
  [[gnu::noinline]] void draw(const SpriteInk<false>& shared_ink, const Byte* sheet,
                              const Byte* tiles, uint32_t drawn, int32_t y) {
    gather(sheet, tiles, drawn);
    const SpriteInk<false> ink = shared_ink;
    const SpanMask span(visible_.left, visible_.right);
    const int32_t top = std::max(y, visible_.top);
    const int32_t bottom = std::min(y + kSpriteSide, visible_.bottom);
    for (int32_t at = vector_at(visible_.left); 2 * at < visible_.right; at += kVectorBytes) {
      // The source bytes whose low nibbles land on this vector, and those whose high nibbles do.
      const ptrdiff_t lows = kMargin + at;
      const ptrdiff_t highs = lows - shift_;
      const U8x16 low_side = splat(shift_ != 0 ? 0xf0 : 0x0f);
      const U8x16 coverage =
          blend(low_side, load(&covered_[lows]), load(&covered_[highs])) & span[at];
      if (lane_bits(as_bytes(coverage == 0)) == kAllLanes) continue;
      for (ptrdiff_t line = top; line < bottom; ++line) {
        const Line& texels = texels_[line - y];
        ink.paint_vector(at, line, load(&texels[lows]) & 0x0f, load(&texels[highs]) >> 4, coverage);
      }
    }
  }

 private:
  static constexpr int32_t kMargin = kVectorBytes;

  // A row of the screen with a margin on each side.
  using Line = std::array<uint8_t, kMargin + kRowBytes + kMargin>;

  [[gnu::always_inline]] void gather(const Byte* sheet, const Byte* tiles, uint32_t drawn) {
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
  }

  int32_t first_byte_;
  int32_t shift_;
  Box visible_;
  Line covered_ = {};
  std::array<Line, kSpriteSide> texels_ = {};
};

}  // namespace cw::machine
