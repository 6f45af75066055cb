#include "runtime/machine/text/typeface.h"

namespace cw::machine::text {
namespace {

// The font's header lies where glyph 0 would, and its width adjustments where glyphs 1 to 15 would.
enum Header : uint8_t { kAdvance, kAdvanceFrom128, kHeight, kOffsetX, kOffsetY, kFlags, kTabWidth };
enum Flag : uint8_t { kHasAdjustments = 0x1, kTabsFromHome = 0x2 };

int32_t font_byte(int32_t offset) { return ram[region::kCustomFont + offset]; }

int32_t size_or_default(Header field) {
  return font_byte(field) != 0 ? font_byte(field) : kGlyphSize;
}

}  // namespace

Typeface Typeface::custom() {
  return {.is_custom = true,
          .advance = size_or_default(kAdvance),
          .wide_advance = size_or_default(kAdvanceFrom128),
          .height = size_or_default(kHeight),
          .offset_x = font_byte(kOffsetX),
          .offset_y = font_byte(kOffsetY),
          .tab_width = font_byte(kTabWidth),
          .tabs_from_home = (font_byte(kFlags) & kTabsFromHome) != 0,
          .has_adjustments = (font_byte(kFlags) & kHasAdjustments) != 0};
}

}  // namespace cw::machine::text
