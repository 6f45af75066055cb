#include "runtime/machine/avx2/avx2.h"

#if CW_BUILDS_WIDE

#include "runtime/machine/avx2/half_row.h"

namespace cw::machine::avx2 {

CW_AVX2 void fill_span(int32_t left, int32_t right, int32_t y) {
  const Paint<Octet> octet = pen_for_row(y);
  const HalfPaint pen = {each_octet(octet.colours), each_octet(octet.mask)};
  const SpanCoverage span(left, right);
  Byte* const pixels = PlainBrush::pixels_of_row(y);
  pen.paint(pixels, span[0]);
  pen.paint(pixels + kHalfBytes, span[kHalfBytes]);
}

CW_AVX2 void fill_plain_box(Box box) {
  const HalfPaint pen = {each_octet(draw_colour(ram[reg::kPen]) * kOnePerPixel), ~U8x32{}};
  const SpanCoverage span(box.left, box.right);
  for (int32_t at = box.left >> 1 & kHalfBytes; 2 * at < box.right; at += kHalfBytes) {
    const U8x32 coverage = span[at];
#pragma GCC unroll 4
    for (ptrdiff_t y = box.top; y < box.bottom; ++y) {
      pen.paint(PlainBrush::pixels_of_row(y) + at, coverage);
    }
  }
}

// At this size `memset` uses a string instruction, which is slow to start.
CW_AVX2 void fill_screen(Byte* screen, uint8_t pair) {
  const U8x32 pairs = U8x32{} + pair;
#pragma GCC unroll 8
  for (ptrdiff_t at = 0; at < kScreenBytes; at += kHalfBytes) {
    store_half(screen + at, pairs);
  }
}

}  // namespace cw::machine::avx2

#endif
