#include "runtime/machine/wide/wide.h"

#if CW_BUILDS_WIDE

#include "runtime/machine/wide/row.h"

namespace cw::machine::wide {
namespace {

// Positions are scaled by this, which puts a column's number in the top byte.
constexpr uint32_t kToTop = 1 << 8;

// Where, in a row of the sheet, the even pixels of the screen find their texels, or the odd ones.
class SheetColumns {
 public:
  // `side` is 0 for the even pixels, and 1 for the odd ones.
  CW_WIDE SheetColumns(const Axis& axis, int32_t side) {
    const Row step = each_lane(axis.step * kToTop);
    const Row last_even_pixels = kLaneNumbers * kOctetPixels + (kOctetPixels - 2);
    Row positions = last_even_pixels * step + axis.position_from(0, 0) * kToTop;
    if (side != 0) positions += step;
    // Goes leftwards through each octet, shifting the columns in at the bottom of its lane.
    Row columns = positions >> 24;
    for (int32_t pair = 1; pair < kOctetBytes; ++pair) {
      positions -= 2 * step;
      columns = Row(_mm512_shldi_epi32(__m512i(columns), __m512i(positions), 8));
    }
    bytes_ = columns >> 1;
    nibbles_ = multiples_of(8) | (columns & kOnePerByte) * 4;
  }

  CW_WIDE Row texels_in(Row source) const {
    return pick_bits(pick_bytes(source, bytes_), nibbles_);
  }

 private:
  Row bytes_;
  Row nibbles_;  // As places for `pick_bits`.
};

}  // namespace

CW_WIDE void draw_texels(Axis columns, Axis rows) {
  const SheetColumns even(columns, 0);
  const SheetColumns odd(columns, 1);
  const Row coverage = coverage_between(columns.first, columns.end);
  const RowInk ink;
  ptrdiff_t position = rows.position;
  for (ptrdiff_t y = rows.first; y < rows.end; ++y, position += rows.step) {
    const ptrdiff_t sheet_row = position >> Fixed::kFractionBits;
    const Row source = load_row(&ram[region::kSheet + sheet_row * kRowBytes]);
    const RowPaint row = ink.paint_for(even.texels_in(source), odd.texels_in(source));
    row.paint(PlainBrush::pixels_of_row(y), coverage);
  }
}

}  // namespace cw::machine::wide

#endif
