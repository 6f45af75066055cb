#include "runtime/machine/graphics/palette.h"

#include "runtime/machine/vector.h"

namespace cw::machine {

int32_t transparency() {
  int32_t bits = 0;
  for (int32_t colour = 0; colour < kPaletteSize; ++colour) {
    bits = bits << 1 | ((ram[reg::kDrawPalette + colour] & kAnyTransparent) != 0 ? 1 : 0);
  }
  return bits;
}

void set_transparency(int32_t bits) {
  if (!kHasVectors) {
    for (int32_t colour = 0; colour < kPaletteSize; ++colour) {
      set_transparent(colour, (bits >> (kPaletteSize - 1 - colour) & 1) != 0);
    }
    return;
  }
  constexpr U8x16 kBitOfColour = {128, 64, 32, 16, 8, 4, 2, 1, 128, 64, 32, 16, 8, 4, 2, 1};
  const U8x16 colours = load(&ram[reg::kDrawPalette]) & 0x0f;
  const U8x16 wanted = low_halves(splat(bits >> 8), splat(bits)) & kBitOfColour;
  store(&ram[reg::kDrawPalette], colours | (as_bytes(wanted != 0) & uint8_t{kTransparent}));
}

}  // namespace cw::machine
