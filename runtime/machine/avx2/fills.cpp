#include "runtime/machine/avx2/avx2.h"

#if CW_BUILDS_WIDE

#include "runtime/machine/avx2/half_row.h"

namespace cw::machine::avx2 {

namespace {

// With no flags and every bitplane, a pen needs no branch for whether it has a pattern.
CW_AVX2 HalfPaint pen_for_half(int32_t y) {
  if (ram[reg::kFillFlags] != 0 || ram[reg::kBitplanes] != kAllBitplanes) [[unlikely]] {
    const Paint<Octet> octet = pen_for_row(y);
    return {each_octet(octet.colours), each_octet(octet.mask)};
  }
  const U8x32 palette = in_both_parts(load(&ram[reg::kDrawPalette])) & kColourMask;
  const U8x32 pairs = palette | U8x32(U16x16(palette) << 4);
  const U8x32 pen = U8x32{} + uint8_t{ram[reg::kPen]};
  const auto ones = U8x32(U16x16{} + static_cast<uint16_t>(pattern_row(y)));
  const U8x32 first = pick_bytes(pairs, pen & kColourMask);
  const U8x32 second = pick_bytes(pairs, pen >> 4);
  return {(first & ~ones) | (second & ones), ~U8x32{}};
}

}  // namespace

CW_AVX2 void fill_span(int32_t left, int32_t right, int32_t y) {
  const HalfPaint pen = pen_for_half(y);
  const SpanCoverage span(left, right);
  Byte* const pixels = PlainBrush::pixels_of_row(y);
  pen.paint(pixels, span[0]);
  pen.paint(pixels + kHalfBytes, span[kHalfBytes]);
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
