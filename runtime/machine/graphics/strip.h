// The inner loops of a scaled `sspr`: a strip of the screen one word or one vector wide.
//
// Every row of a strip takes its texels from the same columns of the sheet. Those columns lie in
// one vector of a sheet row, so a single `lookup` gathers them, however the sprite is shifted,
// flipped or scaled. No load or store ever leaves its row of the sheet or the screen.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "runtime/lua/fixed.h"
#include "runtime/machine/graphics/axis.h"
#include "runtime/machine/graphics/sprite_ink.h"

namespace cw::machine {

// The sheet's columns for 16 pixels, which all lie in one window of 16 bytes.
class Columns {
 public:
  // Columns up to this far apart fit in one window, even if the first is in a high nibble.
  static constexpr int32_t kSpan = (kVectorPixels - 2) * Fixed::kOne;

  // The first byte, in a row of the sheet, of the window that starts at a position.
  static int32_t window_from(int32_t position) {
    return vector_from(position >> Fixed::kFractionBits);
  }

  // Each of `positions` is the sheet position of a group of four pixels, `step` apart, measured
  // from the window's start. Pixels that are not drawn may lie outside the window.
  Columns(const Byte* window, U32x4 positions, uint32_t step) : window_(window) {
    const auto column = [&](uint32_t i) { return positions + i * step; };
    const U8x16 columns = as_bytes((column(0) >> 16 & 0xff) | (column(1) >> 8 & 0xff00) |
                                   (column(2) & 0xff'0000) | (column(3) << 8 & 0xff00'0000));
    bytes_ = columns >> 1 & 0x0f;
    is_high_nibble_ = as_bytes((columns & 1) != 0);
  }

  template <bool kGeneral>
  U8x16 texels_at(int32_t row_position) const {
    const ptrdiff_t row = row_position >> Fixed::kFractionBits;
    return pick_nibbles(lookup<kGeneral>(load(window_ + row * kRowBytes), bytes_), is_high_nibble_);
  }

 private:
  const Byte* window_;
  U8x16 bytes_;
  U8x16 is_high_nibble_;
};

// Goes down a word (16 pixels) at a time, and paints two rows at once.
template <bool kGeneral>
void draw_in_words(const SpriteInk<kGeneral>& ink, const Byte* sheet, const Axis& axis,
                   const Axis& rows) {
  const int32_t stride = std::abs(axis.step);
  const int32_t widest = stride <= 2 * Fixed::kOne ? kWordPixels : Columns::kSpan / stride + 1;
  const auto step = static_cast<uint32_t>(axis.step);
  // Even pixels come first, so that each half of a vector makes one nibble of every byte.
  const U32x4 lanes = {0, 8 * step, step, 9 * step};
  for (int32_t left = axis.first, right = 0; left < axis.end; left = right) {
    const int32_t at = word_at(left);
    right = std::min({2 * at + kWordPixels, left + widest, axis.end});
    const int32_t window = Columns::window_from(axis.position_at(axis.step < 0 ? right - 1 : left));
    const Columns columns(sheet + window, lanes + axis.position_from(2 * window, 2 * at), 2 * step);
    const U8x16 coverage = as_bytes(U64x2{} + word_between(at, left, right));
    const auto texels_at = [&](int32_t position) { return columns.texels_at<kGeneral>(position); };
    const auto paint = [&](ptrdiff_t y0, ptrdiff_t y1, U8x16 upper, U8x16 lower) {
      ink.paint_words(at, y0, y1, low_halves(upper, lower), high_halves(upper, lower), coverage);
    };
    int32_t position = rows.position;
    ptrdiff_t y = rows.first;
    for (; y + 1 < rows.end; y += 2, position += 2 * rows.step) {
      paint(y, y + 1, texels_at(position), texels_at(position + rows.step));
    }
    if (y < rows.end) {
      const U8x16 last = texels_at(position);
      paint(y, y, last, last);
    }
  }
}

// Whether the texels of any 32 adjacent pixels fit in one window.
inline bool suits_vectors(const Axis& axis) {
  return std::abs(axis.step) <= Columns::kSpan / (kVectorPixels - 1);
}

// Goes down a vector (32 pixels) at a time.
[[gnu::always_inline]] inline void draw_in_vectors(const SpriteInk<false>& ink, const Byte* sheet,
                                                   const Axis& axis, const Axis& rows) {
  const auto step = static_cast<uint32_t>(axis.step);
  const U32x4 lanes = {0, 8 * step, 16 * step, 24 * step};
  const int32_t to_leftmost = std::min<int32_t>(axis.step * (kVectorPixels - 1), 0);
  const SpanMask span(axis.first, axis.end);
  for (int32_t left = axis.first & ~1; left < axis.end; left += kVectorPixels) {
    const int32_t at = vector_from(left);
    const int32_t start = axis.position_at(2 * at);
    const int32_t window = Columns::window_from(std::max<int32_t>(start + to_leftmost, 0));
    const U32x4 positions = lanes + static_cast<uint32_t>(start - 2 * window * Fixed::kOne);
    const Columns even(sheet + window, positions, 2 * step);
    const Columns odd(sheet + window, positions + step, 2 * step);
    const U8x16 coverage = span[at];
    int32_t position = rows.position;
    for (ptrdiff_t y = rows.first; y < rows.end; ++y, position += rows.step) {
      ink.paint_vector(at, y, even.texels_at<false>(position), odd.texels_at<false>(position),
                       coverage);
    }
  }
}

}  // namespace cw::machine
