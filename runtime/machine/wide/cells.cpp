#include "runtime/machine/wide/wide.h"

#if CW_BUILDS_WIDE

#include <algorithm>
#include <bit>

#include "runtime/machine/wide/row.h"

namespace cw::machine::wide {
namespace {

// The octets of `row`, moved right by `pixels`. The last of `before` comes in at the left.
CW_WIDE Row moved_right(Row row, Row before, int32_t pixels) {
  const __m512i neighbours = _mm512_alignr_epi32(__m512i(row), __m512i(before), kRowLanes - 1);
  return Row(_mm512_shldv_epi32(__m512i(row), neighbours, __m512i(each_lane(4 * pixels))));
}

struct CellLines {
  Row lines[kSpriteSide];
};

// The texels of the tile in each of the given lanes. A row of the sheet holds a line of sixteen
// tiles, a "band", so one shuffle serves all the lanes that want that band.
CW_WIDE CellLines lines_of_tiles(__m128i tiles, __mmask16 lanes) {
  const __m512i numbers = _mm512_cvtepu8_epi32(tiles);
  const auto tops = std::bit_cast<U8x16>(tiles) / kRowLanes * kSpriteSide;
  CellLines cells = {};
  while (lanes != 0) {
    const uint8_t top = tops[std::countr_zero(lanes)];
    const __mmask16 in_band = lane_bits(as_bytes(tops == top));
    const Byte* source = &ram[region::kSheet + top * kRowBytes];
#pragma GCC unroll 8
    for (Row& line : cells.lines) {
      const auto band = __m512i(load_row(source));
      line = Row(_mm512_mask_permutexvar_epi32(__m512i(line), in_band, numbers, band));
      source += kRowBytes;
    }
    lanes &= ~in_band;
  }
  return cells;
}

}  // namespace

// Each lane takes the cell that starts in its octet. One more may overhang the screen's left edge.
CW_WIDE int32_t draw_cells(const Byte* tiles, uint32_t drawn, int32_t x, int32_t y) {
  const int32_t count = std::popcount(drawn);
  const Byte* const overhanging = &ram[region::kSheet + kSpriteOffsets[tiles[0]]];
  const Octet overhang = x < 0 && (drawn & 1) != 0 ? kWholeOctet : 0;
  if (x < 0) {
    ++tiles;
    drawn >>= 1;
  }
  const int32_t first_lane = std::max(x >> 3, 0);
  const auto lanes = static_cast<__mmask16>(drawn << first_lane);
  const CellLines cells =
      lines_of_tiles(_mm_maskz_expand_epi8(kAllLanes << first_lane, load<__m128i>(tiles)), lanes);

  const Box clip = clip_box();
  const Row covered =
      moved_right(Row(_mm512_maskz_set1_epi32(lanes, -1)), each_lane(overhang), x & 7);
  const Row coverage = covered & coverage_between(clip.left, clip.right);
  const RowInk ink;
  const int32_t end = std::min(clip.bottom - y, kSpriteSide);
  for (ptrdiff_t line = std::max(clip.top - y, 0); line < end; ++line) {
    const Row before = each_lane(load_octet(overhanging + line * kRowBytes));
    const Row texels = moved_right(cells.lines[line], before, x & 7);
    ink.paint_for(texels, texels >> 4).paint(PlainBrush::pixels_of_row(y + line), coverage);
  }
  return count;
}

}  // namespace cw::machine::wide

#endif
