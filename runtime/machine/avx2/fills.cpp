#include "runtime/machine/avx2/avx2.h"

#if CW_BUILDS_WIDE

#include "runtime/machine/avx2/half_row.h"

namespace cw::machine::avx2 {
namespace {

// These fill a part of a row. Their colours are 0 outside it.

struct WordFill {
  uint64_t colours;
  uint64_t kept;

  CW_AVX2 void operator()(Byte* pixels) const {
    store(pixels, (load<uint64_t>(pixels) & kept) | colours);
  }
};

struct HalfFill {
  U8x32 colours;
  U8x32 coverage;

  CW_AVX2 void operator()(Byte* pixels) const {
    store_half(pixels, (load_half(pixels) & ~coverage) | colours);
  }
};

struct RowFill {
  HalfFill left;
  HalfFill right;

  CW_AVX2 void operator()(Byte* pixels) const {
    left(pixels);
    right(pixels + kHalfBytes);
  }
};

struct WholeRowFill {
  U8x32 colours;

  CW_AVX2 void operator()(Byte* pixels) const {
    store_half(pixels, colours);
    store_half(pixels + kHalfBytes, colours);
  }
};

CW_AVX2 void fill_row(const HalfPaint& pen, const RowSpan& span, Byte* pixels) {
  pen.paint(pixels, span.half(0));
  pen.paint(pixels + kHalfBytes, span.half(kHalfBytes));
}

constexpr size_t kGroup = 4;

template <typename Fill>
CW_AVX2 void fill_group(Byte* first, const Fill& fill) {
#pragma GCC unroll 4
  for (size_t row = 0; row < kGroup; ++row) {
    fill(first + row * kRowBytes);
  }
}

// Filling some rows twice is quicker than mispredicting how many are left over.
template <typename Fill>
CW_AVX2 void for_each_row(Byte* top, size_t height, const Fill& fill) {
  if (height < kGroup) {
    fill(top);
    fill(top + height / 2 * kRowBytes);
    return fill(top + (height - 1) * kRowBytes);
  }
  Byte* const last = top + (height - kGroup) * kRowBytes;
  fill_group(last, fill);
#pragma GCC unroll 1
  for (; top < last; top += kGroup * kRowBytes) {
    fill_group(top, fill);
  }
}

}  // namespace

CW_AVX2 void fill_span(int32_t left, int32_t right, int32_t y) {
  const RowSpan span(left, right);
  Byte* const pixels = PlainBrush::pixels_of_row(y);
  if (!is_plain_drawing()) return fill_row(HalfPaint::of(pen_for_row(y)), span, pixels);
  fill_row({each_octet(draw_colour(ram[reg::kPen]) * kOnePerPixel), ~U8x32{}}, span, pixels);
}

CW_AVX2 void fill_plain_box(Box box) {
  const uint64_t colours = solid_tile(draw_colour(ram[reg::kPen]));
  Byte* const top = PlainBrush::pixels_of_row(box.top);
  const size_t height = box.height();
  if (box.width() < kWordPixels) {
    // If it can, it uses an aligned word, which the next box can load straight from its store.
    const bool is_in_one_word = (box.left ^ (box.right - 1)) < kWordPixels;
    const int32_t at = word_at(is_in_one_word ? box.left & -kWordPixels : box.left);
    const uint64_t coverage = word_between(at, box.left, box.right);
    return for_each_row(top + at, height, WordFill{colours & coverage, ~coverage});
  }
  const auto pen = U8x32(U64x4{} + colours);
  if (box.width() == kScreenSide) return for_each_row(top, height, WholeRowFill{pen});
  const RowSpan span(box.left, box.right);
  const int32_t at = box.left >> 1 & kHalfBytes;
  const HalfFill first = {pen & span.half(at), span.half(at)};
  if (box.right <= 2 * at + kHalfPixels) return for_each_row(top + at, height, first);
  for_each_row(top, height, RowFill{first, {pen & span.half(kHalfBytes), span.half(kHalfBytes)}});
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
