#include "runtime/machine/graphics/stencil.h"

#include <array>
#include <bit>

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

// Each bit, widened to a nibble.
U8x16 coverage_of(uint32_t bits) {
  constexpr U8x16 kEvenBits = {1, 4, 16, 64, 1, 4, 16, 64, 1, 4, 16, 64, 1, 4, 16, 64};
  constexpr U8x16 kOddBits = kEvenBits + kEvenBits;
  const U8x16 bytes = as_bytes(U32x4{bits});
  const auto twice = std::bit_cast<U16x8>(interleave_low(bytes, bytes));
  const U8x16 spread = as_bytes(__builtin_shufflevector(twice, twice, 0, 0, 1, 1, 2, 2, 3, 3));
  return (as_bytes((spread & kEvenBits) == kEvenBits) & 0x0f) |
         (as_bytes((spread & kOddBits) == kOddBits) & 0xf0);
}

// Works down a vector of the screen, and down the next if the stencil reaches it.
template <typename Bits>
void draw_by_vectors(int32_t x, int32_t y, const Box& box, std::span<const Bits> rows,
                     int32_t colour) {
  const Brush brush = Brush::flat(colour);
  const Paint<U8x16> paint = brush.row(0);
  const SpanMask span(box.left, box.right);
  for (int32_t left = box.left & ~1; left < box.right; left += kVectorPixels) {
    const int32_t at = vector_from(left);
    const U8x16 visible = span[at];
    const int32_t shift = 2 * at - x + kVectorPixels;
    for (int32_t line = box.top; line < box.bottom; ++line) {
      const uint64_t bits = uint64_t{rows[line - y]} << kVectorPixels >> shift;
      paint.paint(brush.pixels_of_row(line) + at,
                  coverage_of(static_cast<uint32_t>(bits)) & visible);
    }
  }
}

template <typename Bits>
void draw_rows(int32_t x, int32_t y, std::span<const Bits> rows, int32_t width, int32_t colour) {
  x -= camera_x();
  y -= camera_y();
  const Box box = intersect(clip_box(), {x, y, x + width, y + static_cast<int32_t>(rows.size())});
  if (box.is_empty()) return;
  if (!kHasVectors) return draw_by_octets(x, y, box, rows, colour);
  draw_by_vectors(x, y, box, rows, colour);
}

}  // namespace

void draw_stencil(int32_t x, int32_t y, std::span<const uint8_t> rows, int32_t colour) {
  draw_rows(x, y, rows, 8, colour);
}

void draw_stencil(int32_t x, int32_t y, std::span<const uint32_t> rows, int32_t colour) {
  if (!kHasVectors) return draw_rows(x, y, rows, 32, colour);
  // Text seldom fills all the columns, and then needs one vector at any x.
  uint32_t columns = 0;
  for (const uint32_t row : rows) {
    columns |= row;
  }
  draw_rows(x, y, rows, static_cast<int32_t>(std::bit_width(columns)), colour);
}

void fill_flat(int32_t x, int32_t y, int32_t width, int32_t height, int32_t colour) {
  const Box box = intersect(clip_box(), to_screen({x, y, x + width, y + height}));
  if (!box.is_empty()) Brush::flat(colour).fill(box);
}

}  // namespace cw::machine
