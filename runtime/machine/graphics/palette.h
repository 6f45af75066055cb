// The three palettes, and the transparency that shares the draw palette's bytes.
//
// A sprite loads the draw palette as one vector, and would stall if a byte of it had just been
// stored alone. So with vectors it is always stored whole.
#pragma once

#include <array>
#include <cstdint>

#include "runtime/machine/graphics/draw_state.h"
#include "runtime/machine/vector.h"

namespace cw::machine {

enum Palette : int32_t { kDrawPalette = 0, kDisplayPalette = 1, kSecondaryPalette = 2 };

// Keeps the bits `kept` of an entry and clears the rest, then sets `added`. Returns the old entry.
inline int32_t change_draw_entry(int32_t index, uint8_t kept, uint8_t added) {
  Byte* const entries = &ram[reg::kDrawPalette];
  const int32_t old = entries[index];
  if (!kHasVectors) {
    entries[index] = static_cast<Byte>((old & kept) | added);
    return old;
  }
  static constexpr auto kSpike = [] {
    std::array<uint8_t, 2 * kPaletteSize> spike{};
    spike[kPaletteSize] = UINT8_MAX;
    return spike;
  }();
  const U8x16 chosen = load(&kSpike[kPaletteSize - index]);
  store(entries, (load(entries) & (~chosen | kept)) | (chosen & added));
  return old;
}

// Returns the old colour. A number that names no palette changes nothing.
inline int32_t set_palette_entry(int32_t palette, int32_t index, int32_t colour) {
  index &= kColourMask;
  if (palette == kDrawPalette)
    return change_draw_entry(index, kTransparent, colour & kColourMask) & kColourMask;
  if (palette != kDisplayPalette && palette != kSecondaryPalette) return 0;
  Byte& entry =
      ram[(palette == kDisplayPalette ? reg::kDisplayPalette : reg::kSecondaryPalette) + index];
  const int32_t old = entry;
  entry = static_cast<Byte>(colour);
  return old;
}

inline void reset_palette(int32_t palette) {
  constexpr U8x16 kIdentity = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  constexpr U8x16 kShaded = {0x00, 0x01, 0x12, 0x13, 0x24, 0x15, 0xd6, 0x67,
                             0x48, 0x49, 0x9a, 0x3b, 0xdc, 0x5d, 0x8e, 0xef};
  if (palette == kDrawPalette) store(&ram[reg::kDrawPalette], kIdentity | U8x16{kTransparent});
  if (palette == kDisplayPalette) store(&ram[reg::kDisplayPalette], kIdentity);
  if (palette == kSecondaryPalette) store(&ram[reg::kSecondaryPalette], kShaded);
}

inline void reset_palettes() {
  reset_palette(kDrawPalette);
  reset_palette(kDisplayPalette);
  reset_palette(kSecondaryPalette);
}

// Returns whether the colour was transparent.
inline bool set_transparent(int32_t index, bool transparent) {
  const uint8_t flag = transparent ? kTransparent : 0;
  return (change_draw_entry(index & kColourMask, kColourMask, flag) & kAnyTransparent) != 0;
}

// A bit for each colour, colour 0 being bit 15.
inline constexpr int32_t kDefaultTransparency = 0x8000;

[[gnu::pure]] int32_t transparency();
void set_transparency(int32_t bits);

}  // namespace cw::machine
