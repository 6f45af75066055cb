#include "runtime/machine/graphics/draw_state.h"

#include <cstring>

#include "runtime/lua/cycles.h"

namespace cw::machine {
namespace {

constexpr uint32_t kCarriesPattern = 0x1000'0000;
constexpr int32_t kFillFlagsShift = 24;
constexpr int32_t kClearCycles = 2048;

}  // namespace

void set_fill_from_colour(Fixed colour) {
  if ((colour.bits() & kCarriesPattern) == 0) return;
  write_u16(reg::kFillPattern, colour.bits());
  ram[reg::kFillFlags] = (colour.bits() >> kFillFlagsShift) &
                         (kFillTransparent | kFillSprites | kFillSecondaryPalette);
}

void clear_screen(int32_t colour) {
  std::memset(mapped_screen(), (colour & kColourMask) * 0x11, kScreenBytes);
  reset_clip();
  ram[reg::kLeftMargin] = 0;
  ram[reg::kCursorX] = 0;
  ram[reg::kCursorY] = 0;
  lua::charge_system(kClearCycles);
}

}  // namespace cw::machine
