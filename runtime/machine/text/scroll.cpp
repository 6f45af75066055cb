#include "runtime/machine/text/scroll.h"

#include <algorithm>
#include <array>

#include "runtime/machine/graphics/draw_state.h"

namespace cw::machine::text {
namespace {

using Row = std::array<Byte, kRowBytes>;

Byte* screen_row(int32_t y) { return mapped_screen() + y * kRowBytes; }

// Copies the columns of `box`, whose edges may fall inside a byte.
void copy_columns(const Box& box, const Byte* from, Byte* to) {
  const auto copy_pixel = [&](int32_t x) {
    const int32_t nibble = kColourMask << (x % 2 * 4);
    to[x / 2] = static_cast<Byte>((to[x / 2] & ~nibble) | (from[x / 2] & nibble));
  };
  copy_pixel(box.left);
  copy_pixel(box.right - 1);
  const int32_t first = (box.left + 1) / 2;
  std::copy_n(from + first, std::max<int32_t>(box.right / 2 - first, 0), to + first);
}

}  // namespace

void scroll_up(int32_t rows) {
  const Box box = clip_box();
  if (box.is_empty()) return;
  static constexpr Row kBlack = {};
  for (int32_t y = box.top; y < box.bottom; ++y) {
    copy_columns(box, y + rows < box.bottom ? screen_row(y + rows) : kBlack.data(), screen_row(y));
  }
}

void clear_clip_box(int32_t colour) {
  const Box box = clip_box();
  if (box.is_empty()) return;
  Row row;
  row.fill(static_cast<Byte>((colour & kColourMask) * 0x11));
  for (int32_t y = box.top; y < box.bottom; ++y) {
    copy_columns(box, row.data(), screen_row(y));
  }
}

}  // namespace cw::machine::text
