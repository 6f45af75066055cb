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

// A byte for each texel in the first word of each part.
CW_AVX2 U8x32 unpacked(U8x32 pairs) {
  return U8x32(_mm256_unpacklo_epi8(__m256i(pairs), __m256i(U16x16(pairs) >> 4))) & kColourMask;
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
CW_AVX2 void paint_row(Source source, const Axis& axis, Byte* pixels) {
  const HalfInk ink;
  const RowSpan span(axis.first, axis.end);
  const auto step = static_cast<uint32_t>(axis.step);
  int32_t at = axis.first >> 1 & kHalfBytes;
  const U32x8 steps = U32x8{} + step;
  U32x8 positions = kOctetNumbers * kOctetPixels * steps + axis.position_from(0, 2 * at);
#pragma GCC unroll 1
  do {
    const U8x32 even = source.texels_at(columns_from(positions, step));
    const U8x32 odd = source.texels_at(columns_from(positions + steps, step));
    ink.paint_for(even, odd).paint(pixels + at, span.half(at));
    positions += steps * kHalfPixels;
    at += kHalfBytes;
  } while (2 * at < axis.end);
}

[[gnu::noinline]] CW_AVX2 void draw_any_row(const Stretch& stretch, int32_t y, const Byte* source) {
  // A window may pass the end of its row.
  const bool is_narrow = (stretch.sheet_start & 1) + stretch.sheet_size <= kVectorPixels;
  const int32_t origin = is_narrow ? stretch.sheet_start & 1 : stretch.sheet_start;
  const Box clip = clip_box();
  const Axis columns = visible_part(stretch, origin, camera_x(), clip.left, clip.right);
  if (columns.size() <= 0) return;
  lua::charge_system(kCyclesPerTexel * columns.size());
  Byte* const pixels = PlainBrush::pixels_of_row(y);
  if (is_narrow) return paint_row(Window{source + stretch.sheet_start / 2}, columns, pixels);
  paint_row(WholeRow{source}, columns, pixels);
}

// The texels of a stretch that lies in one word of the sheet, in the order that they are drawn.
CW_AVX2 U8x32 texels_of_word(const Stretch& stretch, const Byte* source) {
  static constexpr uint8_t kUpAndDown[] = {
      0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 15, 14, 13, 12, 11, 10, 9, 8,
      7, 6, 5, 4, 3, 2, 1, 0, 0, 0, 0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0};
  const uint32_t start = stretch.sheet_start;
  const U8x32 texels = unpacked(U8x32(U64x4{} + load<uint64_t>(source + start / 2)));
  const uint32_t first =
      stretch.flip ? 2 * kWordPixels - start % 2 - stretch.sheet_size : start % 2;
  return pick_bytes(texels, in_both_parts(load(&kUpAndDown[first])));
}

// Which texel of a stretch each pixel shows. Nothing but the last steps waits for the division that
// gives the step.
class Sampler {
 public:
  CW_AVX2 explicit Sampler(uint32_t step)
      : whole_(U16x16{} + static_cast<uint16_t>(step >> Fixed::kFractionBits)),
        fraction_(U16x16{} + static_cast<uint16_t>(step)) {}

  // For every other pixel of a half. The centre of the first is this many half pixels along.
  CW_AVX2 U8x32 texels_from(U16x16 centre) const {
    // Packing stays within each part.
    constexpr U16x16 kLowPixels = {0, 2, 4, 6, 8, 10, 12, 14, 32, 34, 36, 38, 40, 42, 44, 46};
    return U8x32(_mm256_packus_epi16(__m256i(texels_at(centre + 2 * kLowPixels)),
                                     __m256i(texels_at(centre + 2 * (kLowPixels + 16)))));
  }

 private:
  CW_AVX2 U16x16 texels_at(U16x16 centres) const {
    return (centres * whole_ + U16x16(_mm256_mulhi_epu16(__m256i(centres), __m256i(fraction_)))) /
           2;
  }

  U16x16 whole_;
  U16x16 fraction_;
};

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

  // Each part is for one row of the sheet, which is given by its first byte.
  CW_AVX2 HalfPaint paint_for(const HalfInk& ink, ptrdiff_t upper, ptrdiff_t lower) const {
    return ink.paint_for(even_.texels_in(upper, lower), odd_.texels_in(upper, lower))
        .within(coverage_);
  }

 private:
  StripSide even_;
  StripSide odd_;
  U8x32 coverage_;
};

// The same where all the texels of a row lie in one word of the sheet, at any scale.
class NarrowStrip {
 public:
  CW_AVX2 NarrowStrip(const Axis& axis, int32_t at)
      : coverage_(in_both_parts(SpanMask(axis.first, axis.end)[at])) {
    constexpr U32x8 kFirstPixels = kOctetNumbers % 4 * kOctetPixels;
    const int32_t window = axis.leftmost_texel() / 2;
    const auto step = static_cast<uint32_t>(axis.step);
    const U32x8 positions = kFirstPixels * step + axis.position_from(2 * window, 2 * at);
    window_ = &ram[region::kSheet + window];
    even_ = columns_from(positions, step);
    odd_ = columns_from(positions + step, step);
  }

  CW_AVX2 HalfPaint paint_for(const HalfInk& ink, ptrdiff_t upper, ptrdiff_t lower) const {
    const U8x32 texels = unpacked(from_parts(load(window_ + upper), load(window_ + lower)));
    return ink.paint_for(pick_bytes(texels, even_), pick_bytes(texels, odd_)).within(coverage_);
  }

 private:
  const Byte* window_;
  U8x32 even_;
  U8x32 odd_;
  U8x32 coverage_;
};

template <typename AnyStrip>
[[gnu::noinline]] CW_AVX2 void draw_in_strips(Axis columns, Axis rows) {
  const HalfInk ink;
  int32_t left = columns.first & ~1;
  do {
    const int32_t at = vector_from(left);
    const AnyStrip strip(columns, at);
    Byte* pixels = PlainBrush::pixels_of_row(rows.first) + at;
    ptrdiff_t position = rows.position;
    for (uint32_t pairs = static_cast<uint32_t>(rows.size()) / 2; pairs != 0; --pairs) {
      const HalfPaint both =
          strip.paint_for(ink, start_of_row(position), start_of_row(position + rows.step));
      const U8x32 painted = both.over(from_parts(load(pixels), load(pixels + kRowBytes)));
      store(pixels, low_part(painted));
      store(pixels + kRowBytes, high_part(painted));
      position += 2 * ptrdiff_t{rows.step};
      pixels += 2 * kRowBytes;
    }
    if (rows.size() % 2 != 0) {
      const HalfPaint last = strip.paint_for(ink, start_of_row(position), start_of_row(position));
      store(pixels, low_part(last.over(in_both_parts(load(pixels)))));
    }
    left += kVectorPixels;
  } while (left < columns.end);
}

}  // namespace

void draw_narrow_texels(Axis columns, Axis rows) { draw_in_strips<NarrowStrip>(columns, rows); }
void draw_texels(Axis columns, Axis rows) { draw_in_strips<Strip>(columns, rows); }

CW_AVX2 void draw_stretched_row(const Stretch& horizontal, int32_t y, int32_t row) {
  if (!is_row_visible(y) || row < 0 || row >= kScreenSide) return;
  const Byte* const source = &ram[region::kSheet + row * kRowBytes];
  if ((horizontal.sheet_start & 1) + horizontal.sheet_size > kWordPixels || horizontal.size < 0) {
    return draw_any_row(horizontal, y, source);
  }
  const Box clip = clip_box();
  const int32_t start = horizontal.start - camera_x();
  const int32_t left = std::max(start, clip.left);
  const int32_t right = std::min(start + horizontal.size, clip.right);
  if (left >= right) return;
  lua::charge_system(kCyclesPerTexel * (right - left));

  const Sampler sampler(Fixed(horizontal.sheet_size).bits() / horizontal.size);
  const HalfInk ink(pick_bytes(HalfInk::draw_palette(), texels_of_word(horizontal, source)));
  const RowSpan span(left, right);
  Byte* const pixels = PlainBrush::pixels_of_row(y);
  for (int32_t at = std::min(left / 2, kHalfBytes);; at = kHalfBytes) {
    const U16x16 centre = U16x16{} + static_cast<uint16_t>(2 * (2 * at - start) + 1);
    ink.paint_for(sampler.texels_from(centre), sampler.texels_from(centre + 2))
        .paint(pixels + at, span.half(at));
    if (right <= 2 * at + kHalfPixels) return;
  }
}

}  // namespace cw::machine::avx2

#endif
