// How shapes colour the screen: the pen, draw palette, fill pattern and bitplane masks, folded once
// a call into one rule, `new = blend(mask, colour, old)`.
//
// A "tile" is 4x4 pixels in one word: pixel (x, y) is nibble `x + 4 * y`. It repeats across the
// screen, so a solid fill and a patterned one cost the same.
//
// Coordinates here are screen coordinates that have already been clipped.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "runtime/machine/graphics/draw_state.h"
#include "runtime/machine/graphics/octet.h"
#include "runtime/machine/vector.h"

namespace cw::machine {

inline constexpr uint64_t kEachNibble = 0x1111'1111'1111'1111;
inline constexpr int32_t kWordBytes = 8;
inline constexpr int32_t kWordPixels = 2 * kWordBytes;
inline constexpr int32_t kVectorPixels = 2 * kVectorBytes;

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

// The tile of one colour.
inline uint64_t solid_tile(int32_t colour) {
  if (kHasVectors) return colour * kEachNibble;
  const Octet half = colour * kOnePerPixel;
  return uint64_t{half} << 32 | half;
}

// A row of ones after a row of zeros, for an edge at an even x and then at an odd one.
inline constexpr auto kEdges = [] {
  std::array<std::array<uint8_t, 2 * kRowBytes>, 2> edges{};
  for (int32_t i = kRowBytes; i < 2 * kRowBytes; ++i) {
    edges[0][i] = 0xff;
    edges[1][i] = i == kRowBytes ? 0xf0 : 0xff;
  }
  return edges;
}();

using RowCoverage = std::array<U8x16, kRowBytes / kVectorBytes>;

// The pixels of a row from `left` up to `right`, which are 0 to 128. Empty if they have crossed.
class SpanMask {
 public:
  SpanMask(int32_t left, int32_t right) : left_(edge(left)), right_(edge(right)) {}

  // The part of the mask that starts at byte `at` of the row.
  U8x16 operator[](int32_t at) const { return load(left_ + at) & ~load(right_ + at); }
  uint64_t word(int32_t at) const {
    return load<uint64_t>(left_ + at) & ~load<uint64_t>(right_ + at);
  }

  RowCoverage whole_row() const {
    const SpanMask& span = *this;
    return {span[0], span[kVectorBytes], span[2 * kVectorBytes], span[3 * kVectorBytes]};
  }

 private:
  static const uint8_t* edge(size_t x) { return &kEdges[x % 2][kRowBytes - x / 2]; }

  const uint8_t* left_;
  const uint8_t* right_;
};

// The first byte of the aligned vector of a row that holds pixel x.
inline int32_t vector_at(int32_t x) { return (x & -kVectorPixels) >> 1; }

// The first byte of a word that holds pixel x and lies within the row.
inline int32_t word_at(int32_t x) { return std::min(x >> 1, kRowBytes - kWordBytes); }

class Brush {
 public:
  // The colour and mask of one row of the screen.
  struct Row {
    U8x16 colour;
    U8x16 mask;

    void paint(Byte* pixels, U8x16 coverage) const {
      store(pixels, blend(mask & coverage, colour, load(pixels)));
    }

    // Painting the whole row is quicker than mispredicting how much of it to paint.
    void paint(Byte* pixels, const RowCoverage& coverage) const {
#pragma GCC unroll 4
      for (size_t i = 0; i < coverage.size(); ++i) {
        paint(pixels + i * kVectorBytes, coverage[i]);
      }
    }
  };

  // Ignores the fill pattern.
  static Brush flat(int32_t colour) {
    return {solid_tile(draw_colour(colour) & read_mask()), solid_tile(write_mask())};
  }

  static Brush from_pen() {
    return is_pen_flat() ? flat(ram[reg::kPen]) : patterned(pattern_tile());
  }

  // Quicker, but good for row y alone, which it calls row 0.
  static Brush from_pen_for_row(int32_t y) {
    return is_pen_flat() ? flat(ram[reg::kPen]) : patterned(pattern_row(y));
  }

  Row row(int32_t y) const {
    return {as_bytes(U16x8{} + tile_row(colours_, y)), as_bytes(U16x8{} + tile_row(masks_, y))};
  }

  Byte* pixels_of_row(int32_t y) const { return screen_ + y * kRowBytes; }

  void paint_row(int32_t y, const OctetSpan& span) const {
    span.paint(pixels_of_row(y), tile_octet(masks_, y), tile_octet(colours_, y));
  }

  // For a brush from `from_pen_for_row`. The span must not be empty.
  void fill_own_row(int32_t y, int32_t left, int32_t right) const {
    if (kHasVectors) return row(0).paint(pixels_of_row(y), SpanMask(left, right).whole_row());
    OctetSpan(left, right).paint(pixels_of_row(y), tile_octet(masks_, 0), tile_octet(colours_, 0));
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

  // The box must not be empty.
  void fill(const Box& box) const {
    if (!kHasVectors) return fill_by_octets(box);
    const SpanMask span(box.left, box.right);
    const int32_t at = vector_at(box.left);
    const bool is_narrow = at == vector_at(box.right - 1);
    const RowCoverage coverage = span.whole_row();
    const U8x16 column = span[at];
    // Rows that are a period apart are painted alike.
    const int32_t period = has_equal_rows() ? 1 : std::min<int32_t>(box.height(), 4);
    for (int32_t first = box.top; first < box.top + period; ++first) {
      const Row paint = row(first);
      if (is_narrow) {
        for (int32_t y = first; y < box.bottom; y += period) {
          paint.paint(pixels_of_row(y) + at, column);
        }
      } else {
        for (int32_t y = first; y < box.bottom; y += period) {
          paint.paint(pixels_of_row(y), coverage);
        }
      }
    }
  }

 private:
  Brush(uint64_t colours, uint64_t masks) : colours_(colours), masks_(masks) {}

  static bool is_pen_flat() { return (read_u16(reg::kFillPattern) | ram[reg::kFillFlags]) == 0; }

  static Brush patterned(uint64_t ones) {
    const int32_t pen = ram[reg::kPen];
    const int32_t flags = ram[reg::kFillFlags];
    int32_t pair = draw_colour(pen) | draw_colour(pen >> 4) << 4;
    if ((flags & kFillSecondaryPalette) != 0) pair = ram[reg::kSecondaryPalette + draw_colour(pen)];
    const uint64_t colours =
        blend(ones, solid_tile(pair >> 4 & read_mask()), solid_tile(pair & read_mask()));
    const uint64_t hidden = (flags & kFillTransparent) != 0 ? ones : 0;
    return {colours, solid_tile(write_mask()) & ~hidden};
  }

  void fill_by_octets(const Box& box) const {
    const OctetSpan span(box.left, box.right);
    const int32_t period = has_equal_rows() ? 1 : std::min<int32_t>(box.height(), 4);
    for (int32_t first = box.top; first < box.top + period; ++first) {
      const Octet mask = tile_octet(masks_, first);
      const Octet colours = tile_octet(colours_, first);
      for (int32_t y = first; y < box.bottom; y += period) {
        span.paint(pixels_of_row(y), mask, colours);
      }
    }
  }

  bool has_equal_rows() const {
    return colours_ == std::rotl(colours_, 16) && masks_ == std::rotl(masks_, 16);
  }

  Byte* screen_ = mapped_screen();
  uint64_t colours_;
  uint64_t masks_;
};

}  // namespace cw::machine
