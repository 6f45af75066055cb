// A font at a size: the built-in one, or the cart's own at 0x5600.
#pragma once

#include <cstdint>

#include "runtime/machine/text/font.h"

namespace cw::machine::text {

// One character, before any scaling.
struct Glyph {
  // May reach past the cell, where it is not drawn.
  Bitmap bitmap = 0;
  int32_t advance = 0;
  int32_t height = 0;
  // From the cursor to the cell's top left.
  int32_t offset_x = 0;
  int32_t offset_y = 0;
};

struct Typeface {
  bool is_custom = false;
  int32_t advance = kNarrowAdvance;
  int32_t wide_advance = kWideAdvance;
  int32_t height = kFontHeight;
  int32_t offset_x = 0;
  int32_t offset_y = 0;
  // In pixels. 0 leaves the tab stops as they are.
  int32_t tab_width = 0;
  bool tabs_from_home = false;
  bool has_adjustments = false;

  // As the custom font's header now describes it.
  static Typeface custom();

  Glyph glyph(uint8_t character) const {
    Glyph glyph = {.advance = character < kFirstWide ? advance : wide_advance,
                   .height = height,
                   .offset_x = offset_x,
                   .offset_y = offset_y};
    if (is_custom) return custom_glyph(character, glyph);
    glyph.bitmap = builtin_bitmap(character);
    return glyph;
  }

 private:
  Glyph custom_glyph(uint8_t character, Glyph glyph) const;
};

}  // namespace cw::machine::text
