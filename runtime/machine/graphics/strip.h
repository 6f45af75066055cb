// The inner loop of `spr`, `sspr` and `map`: a strip of the screen one word (16 pixels) wide.
//
// Every row of a strip takes its texels from the same columns of the sheet. Those columns lie in
// one vector of a sheet row, so a single `lookup` gathers them, however the sprite is shifted,
// flipped or scaled. No load or store ever leaves its row of the sheet or the screen.
#pragma once

#include <algorithm>
#include <cstdint>

#include "runtime/lua/fixed.h"
#include "runtime/machine/graphics/axis.h"
#include "runtime/machine/graphics/sprite_ink.h"

namespace cw::machine {

class Strip {
 public:
  // Where the widest strip that starts at `left` ends.
  static int32_t end_of_word(int32_t left) { return 2 * word_at(left) + kWordPixels; }

  // Pixel `left` shows sheet column `texel`; `direction` is negative when flipped.
  static Strip unscaled(int32_t left, int32_t right, int32_t texel, int32_t direction) {
    Strip strip(left, right);
    const U8x16 distances = kPixelOfLane - splat(left - 2 * strip.at_);
    const bool flipped = direction < 0;
    strip.set_columns(splat(texel) + (flipped ? -distances : distances),
                      flipped ? texel - (right - 1 - left) : texel);
    return strip;
  }

  // The strip's columns must be no more than `kMaxTexelSpan` apart in the sheet.
  static constexpr int32_t kMaxTexelSpan = kVectorPixels - 2;

  static Strip scaled(int32_t left, int32_t right, const Axis& columns) {
    Strip strip(left, right);
    const auto step = static_cast<uint32_t>(columns.step);
    const U32x4 first = U32x4{0, 2 * step, 4 * step, 6 * step} +
                        static_cast<uint32_t>(columns.position_at(2 * strip.at_));
    const auto every_other = [&](U32x4 positions) {
      return as_bytes(narrow(positions >> Fixed::kFractionBits,
                             (positions + 8 * step) >> Fixed::kFractionBits));
    };
    strip.set_columns(even_bytes(every_other(first), every_other(first + step)),
                      std::min(columns.texel_at(left), columns.texel_at(right - 1)));
    return strip;
  }

  // The same strip of a sprite that is an even number of columns further right.
  Strip moved_in_sheet(int32_t columns) const {
    Strip moved = *this;
    const int32_t start = window_ + (columns >> 1);
    moved.window_ = std::min(start, kLastWindow);
    moved.bytes_ = (bytes_ + splat(start - moved.window_)) & 0x0f;
    return moved;
  }

  template <bool kGeneral>
  void draw(const SpriteInk<kGeneral>& ink, const Byte* sheet, Axis rows) const {
    const Byte* const window = sheet + window_;
    const auto texels_at = [&](int32_t position) {
      const U8x16 pairs = load(window + (position >> Fixed::kFractionBits) * kRowBytes);
      return pick_nibbles(lookup<kGeneral>(pairs, bytes_), is_high_nibble_);
    };
    const auto paint = [&](int32_t y0, int32_t y1, U8x16 upper, U8x16 lower) {
      ink.paint_words(at_, y0, y1, low_halves(upper, lower), high_halves(upper, lower), coverage_);
    };
    int32_t position = rows.position;
    int32_t y = rows.first;
    for (; y + 1 < rows.end; y += 2, position += 2 * rows.step) {
      paint(y, y + 1, texels_at(position), texels_at(position + rows.step));
    }
    if (y < rows.end) {
      const U8x16 last = texels_at(position);
      paint(y, y, last, last);
    }
  }

 private:
  // Even pixels come first, so that each half of a vector makes one nibble of every byte.
  static constexpr U8x16 kPixelOfLane = {0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15};

  static constexpr int32_t kLastWindow = kRowBytes - kVectorBytes;

  Strip(int32_t left, int32_t right) : at_(word_at(left)) {
    const uint64_t word = SpanMask(left, right).word(at_);
    coverage_ = as_bytes(U64x2{word, word});
  }

  // Lanes that the strip does not cover may hold any column.
  void set_columns(U8x16 columns, int32_t leftmost) {
    is_high_nibble_ = as_bytes((columns & 1) != 0);
    window_ = std::min(leftmost >> 1, kLastWindow);
    bytes_ = ((columns >> 1) - splat(window_)) & 0x0f;
  }

  int32_t at_;          // The strip's first byte in a row of the screen.
  int32_t window_ = 0;  // The first of 16 bytes in a row of the sheet.
  U8x16 coverage_;
  U8x16 bytes_{};  // For each lane, its byte of the window.
  U8x16 is_high_nibble_{};
};

}  // namespace cw::machine
