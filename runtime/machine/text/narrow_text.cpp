#include "runtime/machine/text/narrow_text.h"

#include <algorithm>
#include <array>
#include <bit>

#include "runtime/machine/graphics/brush.h"
#include "runtime/machine/text/font.h"

namespace cw::machine::text {
namespace {

constexpr int32_t kBatch = kVectorPixels / kNarrowAdvance;

using Rows = std::array<U16x8, kInkedRows>;

// The coverage of each row of a batch.
Rows rows_of(const uint8_t* characters) {
  std::array<U16x8, kBatch> glyphs;
#pragma GCC unroll 8
  for (size_t i = 0; i < kBatch; ++i) {
    glyphs[i] = std::bit_cast<U16x8>(kNarrowCoverages[size_t{characters[i]} - kFirstPrintable]);
  }
  const std::array<U16x8, kGlyphSize> rows = transposed(glyphs);
  return {rows[0], rows[1], rows[2], rows[3], rows[4]};
}

}  // namespace

// A vector may pass either end of its row, where it changes nothing.
[[gnu::flatten]] void draw_narrow_text(std::string_view text, int32_t x, int32_t y) {
  x -= camera_x();
  y -= camera_y();
  const int32_t width = static_cast<int32_t>(text.size()) * kNarrowAdvance - 1;
  const Box box = intersect(clip_box(), {x, y, x + width, y + kInkedRows});
  if (box.is_empty()) return;
  const Paint<U8x16> paint = Brush::flat(ram[reg::kPen]).row(0);
  // At an odd x, a character moves into its own gap.
  const U16x8 nudge = U16x8{} + static_cast<uint16_t>(1 << 4 * (x & 1));

  const size_t first = static_cast<size_t>(box.left - x) / kNarrowAdvance;
  const size_t end = static_cast<size_t>(box.right - 1 - x) / kNarrowAdvance + 1;
  std::array<uint8_t, kScreenSide / kNarrowAdvance + 1 + kBatch> shown;
  std::fill_n(std::copy(&text[first], text.data() + end, shown.begin()), kBatch, ' ');

  const uint8_t* batch = shown.data();
  int32_t left = (x & ~1) + static_cast<int32_t>(first) * kNarrowAdvance;
  for (; left < box.right; left += kVectorPixels, batch += kBatch) {
    const Rows rows = rows_of(batch);
    const SpanMask span(std::max<int32_t>(box.left - left, 0),
                        std::min(box.right - left, kVectorPixels));
    const U8x16 visible = span[0];
#pragma GCC unroll 1
    for (ptrdiff_t line = box.top; line < box.bottom; ++line) {
      paint.paint(PlainBrush::pixels_of_row(line) + (left >> 1),
                  as_bytes(rows[line - y] * nudge) & visible);
    }
  }
}

}  // namespace cw::machine::text
