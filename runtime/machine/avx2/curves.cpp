#include "runtime/machine/avx2/avx2.h"

#if CW_BUILDS_WIDE

#include <algorithm>
#include <array>

#include "runtime/machine/avx2/half_row.h"
#include "runtime/machine/graphics/insets.h"

namespace cw::machine::avx2 {
namespace {

// The coverage, within 64 pixels of a row, of what lies some way in from both sides of a box.
class InsetCoverage {
 public:
  CW_AVX2 InsetCoverage(const Box& box, int32_t at)
      : before_(in_each_lane(box.left) - first_pixels(at)),
        after_(first_pixels(at) + kOctetPixels - in_each_lane(box.right)) {}

  CW_AVX2 U8x32 operator[](int32_t inset) const {
    const auto ones = __m256i(~U32x8{});
    return U8x32(_mm256_sllv_epi32(ones, bits_of(before_ + inset)) &
                 _mm256_srlv_epi32(ones, bits_of(after_ + inset)));
  }

 private:
  CW_AVX2 static I32x8 in_each_lane(int32_t edge) {
    // Clang would otherwise load a vector of the box, which has to wait for the box's stores.
    asm("" : "+r"(edge));
    return I32x8{} + edge;
  }

  CW_AVX2 static I32x8 first_pixels(int32_t at) {
    return I32x8(kOctetNumbers) * kOctetPixels + 2 * at;
  }

  CW_AVX2 static __m256i bits_of(I32x8 pixels) {
    return _mm256_slli_epi32(_mm256_max_epi32(__m256i(pixels), __m256i{}), 2);
  }

  // How many pixels of each octet lie before the box, and how many after it.
  I32x8 before_;
  I32x8 after_;
};

// How many pixels each word of a coverage has.
CW_AVX2 U64x4 count_pixels(U8x32 coverage) {
  // Bits 3 and 4 of a pair are one from each pixel.
  constexpr U8x16 kPixelsInPair = {0, 1, 1, 2};
  const U8x32 in_pairs = pick_bytes(in_both_parts(kPixelsInPair), U8x32(U16x16(coverage) >> 3) & 3);
  return U64x4(_mm256_sad_epu8(__m256i(in_pairs), __m256i{}));
}

// What the pen paints on each row of a tile.
using PenRows = std::array<Paint<Octet>, 4>;

// Returns `count_pixels` of all that it covered.
template <bool kIsFilled>
CW_AVX2 U64x4 paint_half(const InsetRows& shape, const PenRows& pen, int32_t at, U8x32 visible) {
  const InsetCoverage within(shape.box, at);
  const ptrdiff_t top = shape.visible.top;
  const ptrdiff_t bottom = shape.visible.bottom;
  Byte* const pixels = mapped_screen() + at;
  const Insets* insets = shape.listed.data();
  ptrdiff_t upper = shape.box.top + shape.first_depth;
  ptrdiff_t lower = shape.box.bottom - 1 - shape.first_depth;
  U64x4 counts = {};
  for (const ptrdiff_t end = shape.box.top + shape.end_depth; upper != end; ++upper, --lower) {
    U8x32 coverage = visible & within[insets->outer];
    if (!kIsFilled) coverage &= ~within[insets->hole];
    ++insets;
    const U64x4 pixels_in_row = count_pixels(coverage);
    if (upper >= top) {
      HalfPaint::of(pen[upper & 3]).paint(pixels + upper * kRowBytes, coverage);
      counts += pixels_in_row;
    }
    if (lower < bottom && lower != upper) {
      HalfPaint::of(pen[lower & 3]).paint(pixels + lower * kRowBytes, coverage);
      counts += pixels_in_row;
    }
  }
  return counts;
}

CW_AVX2 PenRows rows_of_pen() {
  if (is_plain_drawing()) {
    const Paint<Octet> row = pen_for_row(0);
    return {row, row, row, row};
  }
  const Brush brush = Brush::from_pen();
  return {brush.octet(0), brush.octet(1), brush.octet(2), brush.octet(3)};
}

}  // namespace

CW_AVX2 int32_t paint_insets(const InsetRows& shape, bool is_filled) {
  const PenRows pen = rows_of_pen();
  const RowSpan span(shape.visible.left, shape.visible.right);
  const int32_t nearest = std::min(octet_at(shape.visible.left), kHalfBytes);
  const bool is_narrow = shape.visible.right <= 2 * nearest + kHalfPixels;
  const int32_t last = is_narrow ? nearest : kHalfBytes;
  U64x4 counts = {};
  for (int32_t at = is_narrow ? nearest : 0; at <= last; at += kHalfBytes) {
    counts += is_filled ? paint_half<true>(shape, pen, at, span.half(at))
                        : paint_half<false>(shape, pen, at, span.half(at));
  }
  return static_cast<int32_t>(counts[0] + counts[1] + counts[2] + counts[3]);
}

}  // namespace cw::machine::avx2

#endif
