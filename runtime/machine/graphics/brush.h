// A brush is how shapes colour the screen: the pen, draw palette, fill pattern and bitplane masks,
// combined once for each call into one rule, `new = blend(mask, colour, old)`.
//
// A "tile" is 4x4 pixels in one word: pixel (x, y) is nibble `x + 4 * y`. It repeats across the
// screen, so a solid fill and a patterned one cost the same.
//
// Coordinates here are screen coordinates that have already been clipped.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "runtime/machine/graphics/coverage.h"
#include "runtime/machine/graphics/draw_state.h"
#include "runtime/machine/graphics/octet.h"
#include "runtime/machine/graphics/pixels.h"
#include "runtime/machine/vector.h"

namespace cw::machine {

inline constexpr uint64_t kEachNibble = 0x1111'1111'1111'1111;

inline int32_t write_mask() { return ram[reg::kBitplanes] & kColourMask; }
inline int32_t read_mask() { return ram[reg::kBitplanes] >> 4; }

// Four bits of a fill pattern, each widened to a nibble. The top bit is the leftmost pixel.
inline constexpr uint16_t kPatternRows[] = {0x0000, 0xf000, 0x0f00, 0xff00, 0x00f0, 0xf0f0,
                                            0x0ff0, 0xfff0, 0x000f, 0xf00f, 0x0f0f, 0xff0f,
                                            0x00ff, 0xf0ff, 0x0fff, 0xffff};

inline uint64_t pattern_row(int32_t y) {
  return kPatternRows[read_u16(reg::kFillPattern) >> (~y & 3) * 4 & 0xf];
}

// The tile that has all ones where the fill pattern has a 1 bit.
inline uint64_t pattern_tile() {
  return pattern_row(0) | pattern_row(1) << 16 | pattern_row(2) << 32 | pattern_row(3) << 48;
}

inline uint16_t tile_row(uint64_t tile, int32_t y) {
  if (kHasVectors) return static_cast<uint16_t>(tile >> (y & 3) * 16);
  // A 32-bit machine is slow to shift 64 bits by a variable.
  const auto half = static_cast<uint32_t>((y & 2) != 0 ? tile >> 32 : tile);
  return static_cast<uint16_t>(half >> (y & 1) * 16);
}

inline Octet tile_octet(uint64_t tile, int32_t y) { return tile_row(tile, y) * Octet{0x1'0001}; }

// The tile's pixels for the word that starts at byte `at` of row y.
inline uint64_t tile_word(uint64_t tile, int32_t at, int32_t y) {
  return std::rotr(tile_row(tile, y) * uint64_t{0x0001'0001'0001'0001}, at * 8);
}

// The tile of one colour.
inline uint64_t solid_tile(int32_t colour) {
  if (kHasVectors) return colour * kEachNibble;
  const Octet half = colour * kOnePerPixel;
  return uint64_t{half} << 32 | half;
}

// As `vector_from`, but aligned to a tile, which `Brush::row` needs.
inline int32_t tiled_vector_from(int32_t x) { return vector_from(x & -4); }

// The colour of a pattern's 0 bits, and in the high nibble that of its 1 bits.
inline int32_t pen_colours() {
  const int32_t pen = ram[reg::kPen];
  if ((ram[reg::kFillFlags] & kFillSecondaryPalette) != 0) [[unlikely]] {
    return ram[reg::kSecondaryPalette + draw_colour(pen)];
  }
  return draw_colour(pen) | draw_colour(pen >> 4) << 4;
}

inline Paint<Octet> pattern_for_row(int32_t y) {
  const Octet ones = tile_octet(pattern_row(y), 0);
  const Octet pair = pen_colours();
  const Octet hidden = (ram[reg::kFillFlags] & kFillTransparent) != 0 ? ones : 0;
  return {blend(ones, (pair >> 4) * kOnePerPixel, (pair & kColourMask) * kOnePerPixel), ~hidden};
}

// What a brush from the pen would paint on each octet of row y. It is quicker to make.
inline Paint<Octet> pen_for_row(int32_t y) {
  const auto flat = [] {
    return Paint<Octet>{draw_colour(ram[reg::kPen]) * kOnePerPixel, kWholeOctet};
  };
  const Paint<Octet> pen = is_pen_flat() ? flat() : pattern_for_row(y);
  if (ram[reg::kBitplanes] == kAllBitplanes) [[likely]] {
    return pen;
  }
  return {pen.colours & read_mask() * kOnePerPixel, pen.mask & write_mask() * kOnePerPixel};
}

class Brush {
 public:
  // Ignores the fill pattern.
  static Brush flat(int32_t colour) {
    return {solid_tile(draw_colour(colour) & read_mask()), solid_tile(write_mask())};
  }

  static Brush from_pen() {
    return is_pen_flat() ? flat(ram[reg::kPen]) : patterned(pattern_tile());
  }

  Paint<U8x16> row(int32_t y) const {
    return {as_bytes(U16x8{} + tile_row(colours_, y)), as_bytes(U16x8{} + tile_row(masks_, y))};
  }

  Paint<uint64_t> word(int32_t at, int32_t y) const {
    return {tile_word(colours_, at, y), tile_word(masks_, at, y)};
  }

  Paint<Octet> octet(int32_t y) const { return {tile_octet(colours_, y), tile_octet(masks_, y)}; }

  Byte* pixels_of_row(int32_t y) const { return screen_ + y * kRowBytes; }

  void paint_row(int32_t y, const OctetSpan& span) const {
    span.paint(pixels_of_row(y), tile_octet(masks_, y), tile_octet(colours_, y));
  }

  void plot(int32_t x, int32_t y) const {
    if (!kHasVectors) {
      const Octet pixel = Octet{kColourMask} << (x & 7) * 4;
      return paint_octet(pixels_of_row(y) + octet_at(x), tile_octet(masks_, y) & pixel,
                         tile_octet(colours_, y));
    }
    const int32_t shift = (y & 3) * 16 + (x & 2) * 4;
    const uint64_t side = kColourMask << (x & 1) * 4;
    Byte& pair = pixels_of_row(y)[x >> 1];
    pair = static_cast<Byte>(blend<uint64_t>(masks_ >> shift & side, colours_ >> shift, pair));
  }

  // Rows that are this far apart are painted alike.
  int32_t period() const {
    const bool has_equal_rows =
        colours_ == std::rotl(colours_, 16) && masks_ == std::rotl(masks_, 16);
    return has_equal_rows ? 1 : 4;
  }

  // The box must not be empty.
  void fill(const Box& box) const;

 private:
  Brush(uint64_t colours, uint64_t masks) : colours_(colours), masks_(masks) {}

  [[gnu::always_inline]] static Brush patterned(uint64_t ones) {
    const int32_t pair = pen_colours();
    const uint64_t colours =
        blend(ones, solid_tile(pair >> 4 & read_mask()), solid_tile(pair & read_mask()));
    const uint64_t hidden = (ram[reg::kFillFlags] & kFillTransparent) != 0 ? ones : 0;
    return {colours, solid_tile(write_mask()) & ~hidden};
  }

  void fill_by_octets(const Box& box) const {
    const OctetSpan span(box.left, box.right);
    const int32_t step = std::min(period(), box.height());
    for (int32_t first = box.top; first < box.top + step; ++first) {
      const Octet mask = tile_octet(masks_, first);
      const Octet colours = tile_octet(colours_, first);
      for (int32_t y = first; y < box.bottom; y += step) {
        span.paint(pixels_of_row(y), mask, colours);
      }
    }
  }

  Byte* screen_ = mapped_screen();
  uint64_t colours_;
  uint64_t masks_;
};

// The brush when `is_plain_drawing()`. Common shapes are also compiled for it, since it is simpler.
class PlainBrush {
 public:
  Paint<U8x16> row(int32_t /*y*/) const { return {as_bytes(U64x2{} + colours_), splat(0xff)}; }
  Paint<uint64_t> word(int32_t /*at*/, int32_t /*y*/) const { return {colours_, ~uint64_t{0}}; }
  static Byte* pixels_of_row(ptrdiff_t y) { return &ram[region::kScreen + y * kRowBytes]; }
  static int32_t period() { return 1; }

 private:
  uint64_t colours_ = solid_tile(draw_colour(ram[reg::kPen]));
};

// Fills a box that is not empty, with vectors.
template <typename AnyBrush>
[[gnu::always_inline]] inline void fill_with(const AnyBrush& brush, Box box) {
  const int32_t period = brush.period();
  const auto fill_column = [&](int32_t at, const auto& coverage, auto paint_for) {
    for (int32_t phase = 0; phase < period; ++phase) {
      const auto paint = paint_for(box.top + phase);
      Byte* const pixels = brush.pixels_of_row(box.top) + at;
      const ptrdiff_t end = box.height() * kRowBytes;
      // So short a loop would be a third slower whenever the linker put it across a cache line.
#pragma GCC unroll 2
      for (ptrdiff_t offset = phase * kRowBytes; offset < end; offset += period * kRowBytes) {
        paint.paint(pixels + offset, coverage);
      }
    }
  };
  const auto row = [&](int32_t y) { return brush.row(y); };
  if (box.width() < kWordPixels) {
    const int32_t at = word_at(box.left);
    fill_column(at, word_between(at, box.left, box.right),
                [&](int32_t y) { return brush.word(at, y); });
  } else if (const int32_t at = tiled_vector_from(box.left); box.right <= 2 * at + kVectorPixels) {
    fill_column(at, SpanMask(box.left, box.right)[at], row);
  } else if (box.width() == kScreenSide) {
    fill_column(0, RowCoverage{splat(0xff), splat(0xff), splat(0xff), splat(0xff)}, row);
  } else {
    fill_column(0, SpanMask(box.left, box.right).whole_row(), row);
  }
}

inline void Brush::fill(const Box& box) const {
  if (kHasVectors) return fill_with(*this, box);
  fill_by_octets(box);
}

}  // namespace cw::machine
