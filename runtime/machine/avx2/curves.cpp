#include "runtime/machine/avx2/avx2.h"

#if CW_BUILDS_WIDE

#include <algorithm>
#include <array>

#include "runtime/machine/avx2/half_row.h"
#include "runtime/machine/graphics/insets.h"

namespace cw::machine::avx2 {
namespace {

constexpr int32_t kBitsPerPixel = 4;
constexpr int32_t kBitsPerPair = 2 * kBitsPerPixel;

// Where each depth's visible pixels start and end, in bits from the start of the row.
struct Edges {
  InsetRows::List left;
  InsetRows::List right;
};

CW_AVX2 I32x8 in_each_lane(int32_t edge) {
  // Clang would otherwise load a vector of the box, which has to wait for the box's stores.
  asm("" : "+r"(edge));
  return I32x8{} + edge;
}

CW_AVX2 I32x8 clamp_lanes(I32x8 lanes, I32x8 least, I32x8 most) {
  return I32x8(_mm256_min_epi32(_mm256_max_epi32(__m256i(lanes), __m256i(least)), __m256i(most)));
}

// Returns how many pixels lie between the edges, in all the visible rows.
CW_AVX2 int32_t find_edges(const InsetRows& shape, const InsetRows::List& insets, Edges& edges) {
  const Box& box = shape.box;
  const I32x8 least = in_each_lane(shape.visible.left);
  const I32x8 most = in_each_lane(shape.visible.right);
  I32x8 depths = I32x8(kOctetNumbers) + shape.first_depth;
  I32x8 pixels = {};
  for (int32_t i = 0; i < shape.count(); i += kOctetsInHalf, depths += kOctetsInHalf) {
    const I32x8 is_listed = depths < shape.end_depth;
    const I32x8 inset = I32x8(load_half(&insets[i])) & is_listed;
    const I32x8 left = clamp_lanes(in_each_lane(box.left) + inset, least, most);
    const I32x8 right = clamp_lanes(in_each_lane(box.right) - inset, left, most);
    store_half(&edges.left[i], U8x32(left * kBitsPerPixel));
    store_half(&edges.right[i], U8x32(right * kBitsPerPixel));
    const I32x8 upper = in_each_lane(box.top) + depths;
    const I32x8 lower = in_each_lane(box.bottom - 1) - depths;
    const I32x8 width = (right - left) & is_listed;
    pixels += width & (upper >= shape.visible.top);
    pixels += width & (lower < shape.visible.bottom) & (lower != upper);
  }
  const auto sums = I32x4(low_part(U8x32(pixels))) + I32x4(high_part(U8x32(pixels)));
  return sums[0] + sums[1] + sums[2] + sums[3];
}

// The coverage from an edge on, within the half row whose octets start at `first_bits`.
CW_AVX2 U8x32 coverage_from(uint32_t edge, U32x8 first_bits) {
  // The subtraction stops at 0, and a shift by a whole lane or more clears it.
  const __m256i skipped = _mm256_subs_epu16(__m256i(each_octet(edge)), __m256i(first_bits));
  return U8x32(_mm256_sllv_epi32(__m256i(~U32x8{}), skipped));
}

CW_AVX2 U8x32 coverage_of(const Edges& edges, ptrdiff_t i, U32x8 first_bits) {
  return coverage_from(edges.left[i], first_bits) ^ coverage_from(edges.right[i], first_bits);
}

// What the pen paints on each row of a tile.
using PenRows = std::array<Paint<Octet>, 4>;

struct Outline {
  Edges outer;
  Edges holes;
};

template <size_t kHalves>
CW_AVX2 void paint_row(const PenRows& pen, const U8x32 (&coverages)[kHalves], Byte* pixels,
                       ptrdiff_t y) {
  const HalfPaint row = HalfPaint::of(pen[y & 3]);
#pragma GCC unroll 2
  for (size_t half = 0; half < kHalves; ++half) {
    row.paint(pixels + y * kRowBytes + half * kHalfBytes, coverages[half]);
  }
}

// Paints one or two half rows of each row, from byte `at` on.
template <bool kIsFilled, int32_t kHalves>
CW_AVX2 void paint_rows(const InsetRows& shape, const Outline& outline, const PenRows& pen,
                        int32_t at) {
  const U32x8 first_bits = (kOctetNumbers * kOctetBytes + at) * kBitsPerPair;
  const ptrdiff_t top = shape.visible.top;
  const ptrdiff_t bottom = shape.visible.bottom;
  Byte* const pixels = mapped_screen() + at;
  ptrdiff_t upper = shape.box.top + shape.first_depth;
  ptrdiff_t lower = shape.box.bottom - 1 - shape.first_depth;
  for (ptrdiff_t i = 0, count = shape.count(); i != count; ++i, ++upper, --lower) {
    U8x32 coverages[kHalves];
#pragma GCC unroll 2
    for (int32_t half = 0; half < kHalves; ++half) {
      const U32x8 bits = first_bits + half * kHalfBytes * kBitsPerPair;
      coverages[half] = coverage_of(outline.outer, i, bits);
      if (!kIsFilled) coverages[half] ^= coverage_of(outline.holes, i, bits);
    }
    if (upper >= top) paint_row(pen, coverages, pixels, upper);
    if (lower < bottom && lower != upper) paint_row(pen, coverages, pixels, lower);
  }
}

template <bool kIsFilled>
CW_AVX2 int32_t paint_shape(const InsetRows& shape, const PenRows& pen) {
  Outline outline;
  int32_t pixels = find_edges(shape, shape.outer, outline.outer);
  if (!kIsFilled) pixels -= find_edges(shape, shape.holes, outline.holes);
  const int32_t nearest = std::min(octet_at(shape.visible.left), kHalfBytes);
  if (shape.visible.right <= 2 * nearest + kHalfPixels) {
    paint_rows<kIsFilled, 1>(shape, outline, pen, nearest);
  } else {
    paint_rows<kIsFilled, 2>(shape, outline, pen, 0);
  }
  return pixels;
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
  return is_filled ? paint_shape<true>(shape, pen) : paint_shape<false>(shape, pen);
}

}  // namespace cw::machine::avx2

#endif
