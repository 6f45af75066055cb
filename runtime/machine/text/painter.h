// Puts glyphs on the screen in a style, a whole row of pixels at a time.
#pragma once

#include <cstdint>
#include <string_view>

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
  bool is_plain() const { return !has(~uint32_t{kPadded}); }
  int32_t scale_x() const { return has(kWide | kPinball) ? 2 : 1; }
  int32_t scale_y() const { return has(kTall | kPinball) ? 2 : 1; }
};

// These draw in the pen's colour, with the cursor at (x, y).
void draw_glyph(const Glyph& glyph, const Style& style, int32_t x, int32_t y);

// The fast path for printable characters in a plain style. Returns the x that follows them.
int32_t draw_plain_text(std::string_view text, const Typeface& typeface, int32_t x, int32_t y);

}  // namespace cw::machine::text
