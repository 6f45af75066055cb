#include "runtime/machine/avx2/avx2.h"

#if CW_BUILDS_WIDE

#include "runtime/lua/cycles.h"
#include "runtime/machine/avx2/cell.h"

namespace cw::machine::avx2 {
namespace {

CW_AVX2 HalfPaint paint_for_cell(uint32_t sprite, bool is_mirrored) {
  constexpr U8x16 kBackwards = {3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12};
  const HalfInk ink;
  const U8x32 pairs = texels_of(sprite);
  if (!is_mirrored) return ink.paint_for_pairs(pairs);
  const U8x32 backwards = pick_bytes(pairs, in_both_parts(kBackwards));
  return ink.paint_for(backwards >> 4, backwards & kColourMask);
}

CW_AVX2 void paint_cell(const HalfPaint& cell, int32_t x, int32_t y) {
  ShiftedPainter(x).paint(cell, PlainBrush::pixels_of_row(y) + octet_at(x));
}

[[gnu::noinline]] CW_AVX2 void draw_clipped_cell(int32_t sprite, int32_t x, int32_t y,
                                                 bool is_mirrored) {
  const Box visible = intersect({x, y, x + kSpriteSide, y + kSpriteSide}, clip_box());
  if (visible.is_empty()) return;
  lua::charge_system(kCyclesPerTexel * visible.area());
  const Octet columns = pixels_from(visible.left - x) & pixels_up_to(visible.right - 1 - x);
  const U8x32 coverage = VisibleLines(visible)[y] & each_octet(columns);
  paint_cell(paint_for_cell(sprite, is_mirrored).within(coverage), x, y);
}

}  // namespace

CW_AVX2 void draw_cell(int32_t sprite, int32_t x, int32_t y, bool is_mirrored) {
  const Box cell = {x, y, x + kSpriteSide, y + kSpriteSide};
  if (!is_unclipped(cell)) [[unlikely]] {
    return draw_clipped_cell(sprite, x, y, is_mirrored);
  }
  lua::charge_system(kCyclesPerTexel * cell.area());
  paint_cell(paint_for_cell(sprite, is_mirrored), x, y);
}

}  // namespace cw::machine::avx2

#endif
