#include "runtime/machine/graphics/draw_state.h"

#include <algorithm>
#include <cstring>

#include "runtime/lua/cycles.h"
#include "runtime/machine/avx2/avx2.h"

namespace cw::machine {
namespace {

constexpr int32_t kPatternFlagsShift = 13;

// `fillp` has the three flags in the opposite order to the register.
uint32_t reverse_flags(uint32_t flags) { return (flags & 1) << 2 | (flags & 2) | (flags & 4) >> 2; }

}  // namespace

void set_clip(Box box) {
  const auto clamped = [](int32_t edge) {
    return static_cast<uint32_t>(std::clamp<int32_t>(edge, 0, kScreenSide));
  };
  write_u32(reg::kClipLeft, clamped(box.left) | clamped(box.top) << 8 | clamped(box.right) << 16 |
                                clamped(box.bottom) << 24);
}

Fixed fill_pattern() {
  return Fixed(read_i16(reg::kFillPattern)) |
         Fixed::from_raw(reverse_flags(ram[reg::kFillFlags]) << kPatternFlagsShift);
}

void set_fill_pattern(Fixed pattern) {
  set_fill(static_cast<uint16_t>(pattern.to_int()),
           static_cast<uint8_t>(reverse_flags(pattern.bits() >> kPatternFlagsShift)));
}

void clear_screen(int32_t colour) {
  const auto pair = static_cast<uint8_t>((colour & kColourMask) * 0x11);
  if (avx2::kIsBuilt && avx2::is_usable) {
    avx2::fill_screen(mapped_screen(), pair);
  } else {
    std::memset(mapped_screen(), pair, kScreenBytes);
  }
  reset_clip();
  ram[reg::kLeftMargin] = 0;
  ram[reg::kCursorX] = 0;
  ram[reg::kCursorY] = 0;
  lua::charge_system(kClearCycles);
}

}  // namespace cw::machine
