// Puts glyphs on the screen in a style, a whole row of pixels at a time.
//
// Unadorned glyphs that sit side by side are gathered and drawn together, so `flush` must be called
// before anything else reads or changes the screen, the pen or the draw state.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "runtime/machine/text/typeface.h"

namespace cw::machine::text {

// The low byte is laid out as the default attributes are at 0x5f58.
enum Mode : uint16_t {
  // Background and inversion reach one pixel further up and left.
  kPadded = 0x02,
  kWide = 0x04,
  kTall = 0x08,
  kBackground = 0x10,
  kInverted = 0x20,
  kStriped = 0x40,
  kPinball = 0x100,
  kUnderlined = 0x200,
  kOutlined = 0x400,
  // Of an outlined glyph, only the outline is drawn.
  kHollow = 0x800,
  // Pinball dots fall on the left pixel of each pair.
  kLeftDots = 0x1000,
};

struct Style {
  uint32_t modes = kPadded;
  int32_t background = 0;
  int32_t outline_colour = 0;
  // A bit for each neighbour of a pixel, in reading order.
  int32_t outline = 0;

  bool has(uint32_t any_of) const { return (modes & any_of) != 0; }
  int32_t scale_x() const { return has(kWide | kPinball) ? 2 : 1; }
  int32_t scale_y() const { return has(kTall | kPinball) ? 2 : 1; }
};

class Painter {
 public:
  // Draws in the pen's colour, with the cursor at (x, y).
  void draw(const Glyph& glyph, const Style& style, int32_t x, int32_t y) {
    x += glyph.offset_x;
    y += glyph.offset_y;
    if (style.has(~uint32_t{kPadded})) {
      flush();
      draw_styled(glyph, style, x, y);
    } else {
      gather(glyph, x, y);
    }
  }

  void flush() {
    if (row_count_ != 0) draw_gathered();
  }

 private:
  static constexpr int32_t kRunWidth = 32;

  static void draw_styled(const Glyph& glyph, const Style& style, int32_t x, int32_t y);
  void draw_gathered();

  void gather(const Glyph& glyph, int32_t x, int32_t y) {
    const int32_t width = std::min(glyph.advance, kGlyphSize);
    if (width <= 0) return;
    const int32_t height = std::min(glyph.height, kGlyphSize);
    if (height != row_count_ || y != y_ || x < x_ || x + width > x_ + kRunWidth) {
      flush();
      x_ = x;
      y_ = y;
      row_count_ = height;
      rows_ = {};
    }
    const uint32_t columns = (1U << width) - 1;
    for (int32_t row = 0; row < kGlyphSize; ++row) {
      rows_[row] |= (static_cast<uint32_t>(glyph.bitmap >> row * kGlyphSize) & columns) << (x - x_);
    }
  }

  int32_t x_ = 0;
  int32_t y_ = 0;
  int32_t row_count_ = 0;
  std::array<uint32_t, kGlyphSize> rows_ = {};
};

}  // namespace cw::machine::text
