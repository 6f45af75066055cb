// The three palettes, and the transparency that shares the draw palette's bytes.
#pragma once

#include <cstdint>

#include "runtime/machine/graphics/draw_state.h"

namespace cw::machine {

enum Palette : int32_t { kDrawPalette = 0, kDisplayPalette = 1, kSecondaryPalette = 2 };

// Returns the old colour. A number that names no palette changes nothing.
inline int32_t set_palette_entry(int32_t palette, int32_t index, int32_t colour) {
  index &= kColourMask;
  if (palette == kDrawPalette) {
    Byte& entry = ram[reg::kDrawPalette + index];
    const int32_t old = entry;
    entry = static_cast<Byte>((old & kTransparent) | (colour & kColourMask));
    return old & kColourMask;
  }
  if (palette != kDisplayPalette && palette != kSecondaryPalette) return 0;
  Byte& entry =
      ram[(palette == kDisplayPalette ? reg::kDisplayPalette : reg::kSecondaryPalette) + index];
  const int32_t old = entry;
  entry = static_cast<Byte>(colour);
  return old;
}

void reset_palette(int32_t palette);
void reset_palettes();

// Returns whether the colour was transparent.
inline bool set_transparent(int32_t index, bool transparent) {
  Byte& entry = ram[reg::kDrawPalette + (index & kColourMask)];
  const int32_t old = entry;
  entry = static_cast<Byte>((old & kColourMask) | (transparent ? kTransparent : 0));
  return (old & kAnyTransparent) != 0;
}

// A bit for each colour, colour 0 being bit 15.
inline constexpr int32_t kDefaultTransparency = 0x8000;

[[gnu::pure]] int32_t transparency();
void set_transparency(int32_t bits);

}  // namespace cw::machine
