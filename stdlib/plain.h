// Forms of the builtins for single bytes, pixels and cells that skip their tests for rare states.
//
// A loop that cannot change those states tests them once, and then calls these. With no slow path
// left in it, the C++ compiler can keep the loop's globals in registers.
#pragma once

#include <cstdint>

#include "runtime/machine/graphics/map.h"
#include "runtime/machine/graphics/pixels.h"

namespace cw::lib::plain {

// The screen and the sheet are in their usual places. Every form needs this.
inline bool has_memory() { return !machine::is_remapped(); }

inline int32_t peek_byte(int32_t address) { return machine::ram[address & machine::kAddressMask]; }

inline int32_t sget(int32_t x, int32_t y) {
  using namespace machine;
  if (!is_on_screen(x, y)) return outside_value(reg::kOutsideSheet);
  return nibble_of(ram[region::kSheet + pixel_offset(x, y)], x);
}

inline void sset_colour(int32_t x, int32_t y, int32_t colour) {
  using namespace machine;
  if (is_on_screen(x, y))
    set_nibble(ram[region::kSheet + pixel_offset(x, y)], x, colour & kColourMask);
}

inline int32_t pget(int32_t x, int32_t y) {
  using namespace machine;
  x -= camera_x();
  y -= camera_y();
  if (!is_on_screen(x, y)) return outside_value(reg::kOutsideScreen);
  return nibble_of(ram[region::kScreen + pixel_offset(x, y)], x);
}

// For `pset_colour`: there is no pattern, and a colour cannot bring one.
inline bool has_pen() {
  using namespace machine;
  constexpr uint32_t kAnyPattern = kPatternAndItsFlags | kColourCarriesPattern << 24;
  return (read_u32(reg::kFillPattern) & kAnyPattern) == 0 && is_direct_drawing();
}

inline void pset_colour(int32_t x, int32_t y, Fixed colour) {
  using namespace machine;
  ram[reg::kPen] = static_cast<Byte>(colour.to_int());
  x -= camera_x();
  y -= camera_y();
  if (is_visible(x, y))
    set_nibble(ram[region::kScreen + pixel_offset(x, y)], x, draw_colour(colour.to_int()));
}

}  // namespace cw::lib::plain
