#include "runtime/machine/graphics/stencil.h"

#include <array>

#include "runtime/machine/graphics/brush.h"

namespace cw::machine {
namespace {

// Each bit of a byte, widened to a nibble.
constexpr auto kNibbleMasks = [] {
  std::array<uint32_t, 256> masks{};
  for (uint32_t bits = 1; bits < masks.size(); ++bits) {
    masks[bits] = masks[bits >> 1] << 4 | (bits & 1) * kColourMask;
  }
  return masks;
}();

template <typename Bits>
void draw_by_octets(int32_t x, int32_t y, const Box& box, std::span<const Bits> rows,
                    int32_t colour) {
  Byte* const screen = mapped_screen();
  const Octet colours = (draw_colour(colour) & read_mask()) * kOnePerPixel;
  const Octet planes = write_mask() * kOnePerPixel;
  const uint32_t visible = ~uint32_t{0} >> (32 - box.width());
  for (int32_t line = box.top; line < box.bottom; ++line) {
    uint32_t bits = rows[line - y] >> (box.left - x) & visible;
    if (bits == 0) continue;
    Byte* pixels = screen + line * kRowBytes + octet_at(box.left);
    paint_octet(pixels, planes & kNibbleMasks[bits << (box.left & 7) & 0xff], colours);
    for (bits >>= kOctetPixels - (box.left & 7); bits != 0; bits >>= kOctetPixels) {
      pixels += kOctetBytes;
      paint_octet(pixels, planes & kNibbleMasks[bits & 0xff], colours);
    }
  }
}

// Works down each aligned word of the screen that the stencil touches.
template <typename Bits>
void draw_rows(int32_t x, int32_t y, std::span<const Bits> rows, int32_t colour) {
  constexpr int32_t kWidth = 8 * sizeof(Bits);
  x -= camera_x();
  y -= camera_y();
  const Box box = intersect(clip_box(), {x, y, x + kWidth, y + static_cast<int32_t>(rows.size())});
  if (box.is_empty()) return;
  if (!kHasVectors) return draw_by_octets(x, y, box, rows, colour);

  Byte* const screen = mapped_screen();
  const uint64_t colours = (draw_colour(colour) & read_mask()) * kEachNibble;
  const uint64_t planes = write_mask() * kEachNibble;
  const SpanMask span(box.left, box.right);
  for (int32_t left = box.left & -kWordPixels; left < box.right; left += kWordPixels) {
    const uint64_t allowed = planes & span.word(left / 2);
    const int32_t shift = left - x + kWordPixels;
    for (int32_t line = box.top; line < box.bottom; ++line) {
      const uint64_t bits = uint64_t{rows[line - y]} << kWordPixels >> shift;
      const uint64_t mask = kNibbleMasks[bits & 0xff] | uint64_t{kNibbleMasks[bits >> 8 & 0xff]}
                                                            << 32;
      Byte* const pixels = screen + line * kRowBytes + left / 2;
      store(pixels, blend(mask & allowed, colours, load<uint64_t>(pixels)));
    }
  }
}

}  // namespace

void draw_stencil(int32_t x, int32_t y, std::span<const uint8_t> rows, int32_t colour) {
  draw_rows(x, y, rows, colour);
}

void draw_stencil(int32_t x, int32_t y, std::span<const uint32_t> rows, int32_t colour) {
  draw_rows(x, y, rows, colour);
}

void fill_flat(int32_t x, int32_t y, int32_t width, int32_t height, int32_t colour) {
  const Box box = intersect(clip_box(), to_screen({x, y, x + width, y + height}));
  if (!box.is_empty()) Brush::flat(colour).fill(box);
}

}  // namespace cw::machine
