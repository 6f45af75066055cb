#include "runtime/machine/avx2/avx2.h"

#if CW_BUILDS_WIDE

#include <algorithm>

#include "runtime/lua/cycles.h"
#include "runtime/machine/avx2/half_row.h"
#include "runtime/machine/graphics/stretch.h"
#include "runtime/machine/graphics/strip.h"

namespace cw::machine::avx2 {
namespace {

// The columns of every other pixel, a byte each, given the position of the first in each octet.
CW_AVX2 U8x32 columns_from(U32x8 positions, uint32_t step) {
  const U32x8 stride = U32x8{} + 2 * step;
  const U32x8 second = positions + stride;
  const U32x8 third = second + stride;
  return U8x32((interleave_tops(positions, third) & 0xff) | interleave_tops(second, third + stride)
                                                                << 8);
}

CW_AVX2 U8x32 pairs_in(U8x32 window, U8x32 columns) {
  return pick_bytes(window, U8x32(U16x16(columns) >> 1) & 0x0f);
}

// The sixteen bytes of a sheet row that hold all the texels of a narrow sprite.
struct Window {
  const Byte* bytes;

  CW_AVX2 U8x32 texels_at(U8x32 columns) const {
    return nibbles_of(pairs_in(in_both_parts(load(bytes)), columns), columns);
  }
};

struct WholeRow {
  const Byte* bytes;

  CW_AVX2 U8x32 texels_at(U8x32 columns) const {
    constexpr int32_t kHalfBit = std::countr_zero(uint32_t{kHalfPixels});
    const U8x32 pairs = choose_by_bit<kHalfBit>(columns, pairs_in_half(kHalfBytes, columns),
                                                pairs_in_half(0, columns));
    return nibbles_of(pairs, columns);
  }

  CW_AVX2 U8x32 pairs_in_half(int32_t at, U8x32 columns) const {
    constexpr int32_t kWindowBit = std::countr_zero(uint32_t{kVectorPixels});
    const U8x32 first = pairs_in(in_both_parts(load(bytes + at)), columns);
    const U8x32 second = pairs_in(in_both_parts(load(bytes + at + kVectorBytes)), columns);
    return choose_by_bit<kWindowBit>(columns, second, first);
  }
};

// The axis measures positions from the start of the source. The halves are aligned, so that a
// load can take its bytes straight from the store of the call before.
template <typename Source>
CW_AVX2 void paint_row(Source source, const Axis& axis, int32_t y) {
  const HalfInk ink;
  const SpanCoverage span(axis.first, axis.end);
  const auto step = static_cast<uint32_t>(axis.step);
  const U32x8 octets = kOctetNumbers * (kOctetPixels * step);
  int32_t at = axis.first >> 1 & kHalfBytes;
#pragma GCC unroll 1
  do {
    const U32x8 positions = octets + axis.position_from(0, 2 * at);
    const U8x32 even = source.texels_at(columns_from(positions, step));
    const U8x32 odd = source.texels_at(columns_from(positions + step, step));
    ink.paint_for(even, odd).paint(PlainBrush::pixels_of_row(y) + at, span[at]);
    at += kHalfBytes;
  } while (2 * at < axis.end);
}

CW_AVX2 U8x16 join_sides(U8x32 nibbles) {
  return low_part(nibbles) | to_high_nibbles(high_part(nibbles));
}

// `paint_row` for a row that lies in one ordinary vector. The low part takes the even pixels, and
// the high part the odd ones.
CW_AVX2 void paint_short_row(Window source, const Axis& axis, int32_t y) {
  constexpr U32x8 kFirstPixels = {0, 8, 16, 24, 1, 9, 17, 25};
  const int32_t at = vector_from(axis.first);
  const auto step = static_cast<uint32_t>(axis.step);
  const U32x8 positions = kFirstPixels * step + axis.position_from(0, 2 * at);
  const HalfPaint sides = HalfInk().paint_for(source.texels_at(columns_from(positions, step)));
  const Paint<U8x16> paint = {join_sides(sides.colours), join_sides(sides.mask)};
  paint.paint(PlainBrush::pixels_of_row(y) + at, SpanMask(axis.first, axis.end)[at]);
}

// Sixteen pixels of a strip, from `pixel` on, that are all even or all odd. Their texels lie in one
// window, unless they are shrunk.
class StripSide {
 public:
  CW_AVX2 StripSide(const Axis& axis, int32_t pixel) {
    constexpr U32x8 kFirstPixels = kOctetNumbers % 4 * kOctetPixels;
    const int32_t to_leftmost = std::min<int32_t>(axis.step * (kVectorPixels - 2), 0);
    const int32_t window = Columns::window_from(std::max(axis.position_at(pixel) + to_leftmost, 0));
    const auto step = static_cast<uint32_t>(axis.step);
    window_ = &ram[region::kSheet + window];
    columns_ = columns_from(kFirstPixels * step + axis.position_from(2 * window, pixel), step);
  }

  // Each part has the texels of one row, which is given by its first byte in the sheet.
  CW_AVX2 U8x32 texels_in(ptrdiff_t upper, ptrdiff_t lower) const {
    const U8x32 windows = from_parts(load(window_ + upper), load(window_ + lower));
    return nibbles_of(pairs_in(windows, columns_), columns_);
  }

 private:
  const Byte* window_;
  U8x32 columns_;
};

ptrdiff_t start_of_row(ptrdiff_t position) {
  return (position >> Fixed::kFractionBits) * kRowBytes;
}

// A strip of the screen, 32 pixels wide, from byte `at` of each row.
class Strip {
 public:
  CW_AVX2 Strip(const Axis& axis, int32_t at)
      : even_(axis, 2 * at),
        odd_(axis, 2 * at + 1),
        coverage_(in_both_parts(SpanMask(axis.first, axis.end)[at])) {}

  // Takes two positions in the sheet and where they go, which may be the same.
  CW_AVX2 void paint(const HalfInk& ink, ptrdiff_t first, ptrdiff_t second, Byte* upper,
                     Byte* lower) const {
    const HalfPaint both = ink.paint_for(even_.texels_in(start_of_row(first), start_of_row(second)),
                                         odd_.texels_in(start_of_row(first), start_of_row(second)));
    const U8x32 painted = both.within(coverage_).over(from_parts(load(upper), load(lower)));
    store(upper, low_part(painted));
    store(lower, high_part(painted));
  }

 private:
  StripSide even_;
  StripSide odd_;
  U8x32 coverage_;
};

}  // namespace

CW_AVX2 void draw_texels(Axis columns, Axis rows) {
  const HalfInk ink;
  for (int32_t left = columns.first & ~1; left < columns.end; left += kVectorPixels) {
    const int32_t at = vector_from(left);
    const Strip strip(columns, at);
    Byte* pixels = PlainBrush::pixels_of_row(rows.first) + at;
    ptrdiff_t position = rows.position;
    for (int32_t pairs = rows.size() / 2; pairs > 0; --pairs) {
      strip.paint(ink, position, position + rows.step, pixels, pixels + kRowBytes);
      position += 2 * ptrdiff_t{rows.step};
      pixels += 2 * kRowBytes;
    }
    if (rows.size() % 2 != 0) strip.paint(ink, position, position, pixels, pixels);
  }
}

CW_AVX2 void draw_stretched_row(const Stretch& horizontal, int32_t y, int32_t row) {
  if (!is_row_visible(y) || row < 0 || row >= kScreenSide) return;
  const int32_t window = vector_from(horizontal.sheet_start);
  const bool is_narrow =
      horizontal.sheet_start + horizontal.sheet_size <= 2 * window + kVectorPixels;
  const int32_t origin = horizontal.sheet_start - (is_narrow ? 2 * window : 0);
  const Box clip = clip_box();
  const Axis columns = visible_part(horizontal, origin, camera_x(), clip.left, clip.right);
  if (columns.size() <= 0) return;
  lua::charge_system(kCyclesPerTexel * columns.size());
  const Byte* const source = &ram[region::kSheet + row * kRowBytes];
  if (!is_narrow) return paint_row(WholeRow{source}, columns, y);
  if (columns.end <= 2 * vector_from(columns.first) + kVectorPixels) {
    return paint_short_row(Window{source + window}, columns, y);
  }
  paint_row(Window{source + window}, columns, y);
}

}  // namespace cw::machine::avx2

#endif
