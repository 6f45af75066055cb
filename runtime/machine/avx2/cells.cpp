#include "runtime/machine/avx2/avx2.h"

#if CW_BUILDS_WIDE

#include <algorithm>

#include "runtime/lua/cycles.h"
#include "runtime/machine/avx2/half_row.h"
#include "runtime/machine/graphics/cell_row.h"

namespace cw::machine::avx2 {
namespace {

// A whole cell, with a line in each octet.
CW_AVX2 U8x32 texels_of(int32_t sprite) {
  const Byte* const cell = &ram[region::kSheet + kSpriteOffsets[sprite]];
  U32x8 lines = {};
#pragma GCC unroll 8
  for (int32_t line = 0; line < kSpriteSide; ++line) {
    lines[line] = load_octet(cell + line * kRowBytes);
  }
  return U8x32(lines);
}

// Lines 0, 1, 4 and 5 of a cell, or the other four, each moved right within a word.
template <int32_t kFirstLine>
CW_AVX2 U64x4 in_words(U8x32 lines, int32_t pixels) {
  const __m256i words = kFirstLine == 0 ? _mm256_unpacklo_epi32(__m256i(lines), __m256i{})
                                        : _mm256_unpackhi_epi32(__m256i(lines), __m256i{});
  return U64x4(words) << 4 * pixels;
}

template <int32_t kFirstLine>
CW_AVX2 void paint_lines(const HalfPaint& cell, Byte* corner, int32_t pixels) {
  constexpr ptrdiff_t kLines[] = {kFirstLine, kFirstLine + 1, kFirstLine + 4, kFirstLine + 5};
  U64x4 words = {};
#pragma GCC unroll 4
  for (int32_t i = 0; i < 4; ++i) {
    words[i] = load<uint64_t>(corner + kLines[i] * kRowBytes);
  }
  words ^= (words ^ in_words<kFirstLine>(cell.colours, pixels)) &
           in_words<kFirstLine>(cell.mask, pixels);
#pragma GCC unroll 4
  for (int32_t i = 0; i < 4; ++i) {
    store<uint64_t>(corner + kLines[i] * kRowBytes, words[i]);
  }
}

// A word is stored on each of the eight lines, even where it is off the screen. That changes
// nothing, and RAM goes on for long enough at both ends.
CW_AVX2 void paint_cell(const HalfPaint& cell, int32_t x, int32_t y) {
  Byte* const corner = PlainBrush::pixels_of_row(y) + octet_at(x);
  paint_lines<0>(cell, corner, x & 7);
  paint_lines<2>(cell, corner, x & 7);
}

CW_AVX2 void paint_part_of_cell(const HalfPaint& cell, int32_t x, int32_t y, const Box& visible) {
  const I32x8 rows = I32x8(kOctetNumbers) + y;
  const auto lines = U8x32((rows < visible.bottom) & ~(rows < visible.top));
  const Octet columns = pixels_from(visible.left - x) & pixels_up_to(visible.right - 1 - x);
  paint_cell({cell.colours, cell.mask & lines & each_octet(columns)}, x, y);
}

CW_AVX2 HalfPaint paint_for_cell(int32_t sprite, bool is_mirrored) {
  constexpr U8x16 kBackwards = {3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12};
  const HalfInk ink;
  const U8x32 pairs = texels_of(sprite);
  if (!is_mirrored) return ink.paint_for(pairs & kColourMask, pairs >> 4);
  const U8x32 backwards = pick_bytes(pairs, in_both_parts(kBackwards));
  return ink.paint_for(backwards >> 4, backwards & kColourMask);
}

// `kShift` is the row's `shift()`.
template <int32_t kShift>
CW_AVX2 void paint_cells(const CellRow& row, int32_t y) {
  constexpr uint8_t kSideOfLows = kShift == 0 ? 0x0f : 0xf0;
  const HalfInk ink;
  const Box visible = row.visible();
  const SpanCoverage span(visible.left, visible.right);
  const int32_t top = std::max(y, visible.top);
  const int32_t bottom = std::min(y + kSpriteSide, visible.bottom);
  for (int32_t at = 0; at < kRowBytes; at += kHalfBytes) {
    const U8x32 coverage =
        span[at] & ((load_half(row.covered() + at) & kSideOfLows) |
                    (load_half(row.covered() + at - kShift) & uint8_t(~kSideOfLows)));
    if (_mm256_testz_si256(__m256i(coverage), __m256i(coverage)) != 0) continue;
    for (ptrdiff_t line = top; line < bottom; ++line) {
      const U8x32 lows = load_half(row.texels(line - y) + at) & kColourMask;
      const U8x32 highs = load_half(row.texels(line - y) + at - kShift) >> 4;
      const HalfPaint paint = kShift == 0 ? ink.paint_for(lows, highs) : ink.paint_for(highs, lows);
      paint.paint(PlainBrush::pixels_of_row(line) + at, coverage);
    }
  }
}

}  // namespace

CW_AVX2 void draw_part_of_cell(int32_t sprite, int32_t x, int32_t y, Box visible) {
  paint_part_of_cell(paint_for_cell(sprite, false), x, y, visible);
}

CW_AVX2 void draw_cell(int32_t sprite, int32_t x, int32_t y, bool is_mirrored) {
  const Box cell = {x, y, x + kSpriteSide, y + kSpriteSide};
  if (is_unclipped(cell)) [[likely]] {
    lua::charge_system(kCyclesPerTexel * cell.area());
    return paint_cell(paint_for_cell(sprite, is_mirrored), x, y);
  }
  const Box visible = intersect(cell, clip_box());
  if (visible.is_empty()) return;
  lua::charge_system(kCyclesPerTexel * visible.area());
  paint_part_of_cell(paint_for_cell(sprite, is_mirrored), x, y, visible);
}

CW_AVX2 void draw_cells(CellRow& row, const Byte* tiles, uint32_t drawn, int32_t y) {
  row.gather(&ram[region::kSheet], tiles, drawn);
  if (row.shift() == 0) return paint_cells<0>(row, y);
  paint_cells<1>(row, y);
}

}  // namespace cw::machine::avx2

#endif
