#include "runtime/machine/wide/wide.h"

#if CW_BUILDS_WIDE

#include "runtime/machine/graphics/texture.h"
#include "runtime/machine/state.h"
#include "runtime/machine/wide/row.h"

namespace cw::machine::wide {
namespace {

CW_WIDE __mmask16 lanes_under(Row lanes, uint32_t limit) {
  return _mm512_cmplt_epu32_mask(__m512i(lanes), __m512i(each_lane(limit)));
}

CW_WIDE __mmask16 lanes_with_any(Row lanes, uint32_t bits) {
  return _mm512_test_epi32_mask(__m512i(lanes), __m512i(each_lane(bits)));
}

// Octets of RAM by their number, each rotated right by `bits`. Lanes that are not asked for are 0.
CW_WIDE Row gather(Row octets, Row bits, __mmask16 lanes) {
  const __m512i found =
      _mm512_mask_i32gather_epi32(__m512i{}, lanes, __m512i(octets), ram, kOctetBytes);
  return Row(_mm512_rorv_epi32(found, __m512i(bits)));
}

CW_WIDE Row gather_bytes(Row addresses, __mmask16 lanes) {
  return gather(addresses / kOctetBytes, addresses * 8, lanes) & 0xff;
}

// One map coordinate of sixteen pixels at a time.
class Coordinates {
 public:
  // `numbers` says how many steps from `start` each lane is at first.
  CW_WIDE Coordinates(Fixed start, Fixed step, Row numbers)
      : raw_(numbers * step.bits() + start.bits()), stride_(each_lane(step.bits() * kRowLanes)) {}

  // In texels.
  CW_WIDE Row next() {
    const __m512i texels =
        _mm512_srav_epi32(__m512i(raw_), __m512i(each_lane(state.tline_precision)));
    raw_ += stride_;
    return Row(texels);
  }

 private:
  Row raw_;
  Row stride_;
};

CW_WIDE Row cells_along(Row texels, int32_t wrap_register, int32_t offset_register) {
  return (texels / kSpriteSide & cell_mask(wrap_register)) + ram[offset_register];
}

// The shades of sixteen places in the map, each in the low byte of its lane.
CW_WIDE Row shades_at(Row u, Row v, const MapLayout& map, int32_t layers, const RowInk& ink) {
  const Row x = cells_along(u, reg::kTlineWrapX, reg::kTlineOffsetX);
  const Row y = cells_along(v, reg::kTlineWrapY, reg::kTlineOffsetY);
  const Row index = y * map.width + x;
  const Row bases =
      index < MapLayout::kSplitIndex ? each_lane(map.first_base) : each_lane(map.second_base);
  __mmask16 drawn = lanes_under(x, map.width) & lanes_under(y, map.height);
  const Row tiles = gather_bytes(index + bases, drawn);
  if (!has_feature(kFeatureDrawTileZero)) drawn = lanes_with_any(tiles, UINT32_MAX);
  if (layers != 0) {
    drawn = lanes_with_any(gather_bytes(tiles + region::kSpriteFlags, drawn), layers);
  }
  const Row sheet_rows = tiles / kRowLanes * kSpriteSide + v % kSpriteSide;
  const Row texels = gather(sheet_rows * kRowLanes + tiles % kRowLanes, u * 4, drawn);
  return Row(_mm512_maskz_mov_epi32(drawn, __m512i(ink.shades_of(texels))));
}

// Repeats the low byte of every other lane, from lane `side` on, over `row` from byte `at` on.
CW_WIDE Row with_shades(Row row, int32_t at, Row shades, int32_t side) {
  const Row bytes = multiples_of(2 * kOctetBytes) + side * kOctetBytes * kOnePerByte;
  return Row(_mm512_mask_permutexvar_epi8(__m512i(row), UINT64_MAX << at, __m512i(bytes),
                                          __m512i(shades)));
}

}  // namespace

// Pixel x is always sampled in lane `x % 16`, so the lanes need only be repeated across the row.
CW_WIDE void draw_textured_row(int32_t left, int32_t right, int32_t y, int32_t layers,
                               TextureWalk walk) {
  const MapLayout map = has_default_map() ? kDefaultMap : map_layout();
  const RowInk ink;
  const int32_t start = left & ~1;
  const Row numbers = (kLaneNumbers - start) % kRowLanes - (left - start);
  Coordinates u(walk.u, walk.step_u, numbers);
  Coordinates v(walk.v, walk.step_v, numbers);
  Row even = {};
  Row odd = {};
  for (int32_t x = start; x < right; x += kRowLanes) {
    const Row shades = shades_at(u.next(), v.next(), map, layers, ink);
    even = with_shades(even, x / 2, shades, 0);
    odd = with_shades(odd, x / 2, shades, 1);
  }
  paint_of_shades(even, odd).paint(PlainBrush::pixels_of_row(y), coverage_between(left, right));
}

}  // namespace cw::machine::wide

#endif
