#include "runtime/machine/graphics/palette.h"

#include "runtime/machine/vector.h"

namespace cw::machine {

void reset_palette(int32_t palette) {
  if (palette == kDrawPalette) reset_draw_palette();
  if (palette == kDisplayPalette) reset_display_palette();
  if (palette == kSecondaryPalette) reset_secondary_palette();
}

void reset_palettes() {
  reset_draw_palette();
  reset_display_palette();
  reset_secondary_palette();
}

int32_t set_transparency(int32_t bits) {
  constexpr U8x16 kBitOfColour = {128, 64, 32, 16, 8, 4, 2, 1, 128, 64, 32, 16, 8, 4, 2, 1};
  const U8x16 old = load(&ram[reg::kDrawPalette]);
  const U8x16 wanted = low_halves(splat(bits >> 8), splat(bits)) & kBitOfColour;
  store(&ram[reg::kDrawPalette], (old & 0x0f) | (as_bytes(wanted != 0) & uint8_t{kTransparent}));

  // The multiplication sums a word's bytes into its top one.
  const auto old_bits = std::bit_cast<U64x2>(as_bytes((old >> 4) != 0) & kBitOfColour);
  const U64x2 sums = old_bits * 0x0101'0101'0101'0101 >> 56;
  return static_cast<int32_t>(sums[0] << 8 | sums[1]);
}

}  // namespace cw::machine
