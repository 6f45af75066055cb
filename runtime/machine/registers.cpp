#include "runtime/machine/registers.h"

#include <cstring>

#include "runtime/machine/memory.h"
#include "runtime/machine/state.h"

namespace cw::machine {
namespace {

constexpr Byte kIdentityPalette[kPaletteSize] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                 8, 9, 10, 11, 12, 13, 14, 15};
// The transparency bit is part of the constant, since a separate store of a byte would stall the
// next vector load.
constexpr Byte kDefaultDrawPalette[kPaletteSize] = {kTransparent, 1,  2,  3,  4,  5, 6, 7, 8, 9,
                                                    10,           11, 12, 13, 14, 15};
constexpr Byte kShadedPalette[kPaletteSize] = {0x00, 0x01, 0x12, 0x13, 0x24, 0x15, 0xd6, 0x67,
                                               0x48, 0x49, 0x9a, 0x3b, 0xdc, 0x5d, 0x8e, 0xef};

void zero_between(int32_t first, int32_t end) { std::memset(&ram[first], 0, end - first); }

}  // namespace

void reset_draw_palette() {
  std::memcpy(&ram[reg::kDrawPalette], kDefaultDrawPalette, kPaletteSize);
}

void reset_display_palette() {
  std::memcpy(&ram[reg::kDisplayPalette], kIdentityPalette, kPaletteSize);
}

void reset_secondary_palette() {
  std::memcpy(&ram[reg::kSecondaryPalette], kShadedPalette, kPaletteSize);
}

void reset_clip() {
  ram[reg::kClipLeft] = 0;
  ram[reg::kClipTop] = 0;
  ram[reg::kClipRight] = kScreenSide;
  ram[reg::kClipBottom] = kScreenSide;
}

void reset_registers() {
  zero_between(reg::kCameraX, reg::kRandomState);
  zero_between(reg::kButtons, reg::kEnd);
  reset_draw_palette();
  reset_display_palette();
  reset_secondary_palette();
  reset_clip();
  ram[reg::kPen] = kDefaultPen;
  write_u32(reg::kSheetPage, kDefaultMapping);
  ram[reg::kBitplanes] = kAllBitplanes;
  state.tline_precision = kDefaultTlinePrecision;
}

}  // namespace cw::machine
