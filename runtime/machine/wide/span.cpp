#include "runtime/machine/wide/wide.h"

#if CW_BUILDS_WIDE

#include "runtime/machine/wide/row.h"

namespace cw::machine::wide {

CW_WIDE void fill_span(int32_t left, int32_t right, int32_t y) {
  const Paint<Octet> octet = pen_for_row(y);
  const RowPaint pen = {each_lane(octet.colours), each_lane(octet.mask)};
  pen.paint(PlainBrush::pixels_of_row(y), coverage_between(left, right));
}

}  // namespace cw::machine::wide

#endif
