// A font at a size: the built-in one, or the cart's own at 0x5600.
#pragma once

#include <algorithm>
#include <cstdint>

#include "runtime/machine/memory.h"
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
    const int32_t width = character < kFirstWide ? advance : wide_advance;
    if (!is_custom) return {builtin_bitmap(character), width, height, offset_x, offset_y};

    // A nibble for each character: three signed bits of advance, and one that raises the glyph.
    const int32_t pair = has_adjustments ? ram[region::kCustomFont + character / 2] : 0;
    const int32_t adjustment = pair >> (character % 2 * 4);
    const int32_t address = region::kCustomFont + character * kGlyphSize;
    return {.bitmap = read_u32(address) | Bitmap{read_u32(address + 4)} << 32,
            .advance = std::max<int32_t>(width + (adjustment & 3) - (adjustment & 4), 0),
            .height = height,
            .offset_x = offset_x,
            .offset_y = offset_y - (adjustment >> 3 & 1)};
  }
};

}  // namespace cw::machine::text
