// Boxes in screen coordinates, which the other shapes fall back on.
#pragma once

#include <algorithm>
#include <cstdint>

#include "runtime/machine/graphics/draw_state.h"
#include "runtime/machine/graphics/shapes.h"

namespace cw::machine {

// The box on the screen between two inclusive corners in the world.
inline Box box_between(int32_t x0, int32_t y0, int32_t x1, int32_t y1) {
  return to_screen(
      {std::min(x0, x1), std::min(y0, y1), std::max(x0, x1) + 1, std::max(y0, y1) + 1});
}

inline int32_t fill_cycles(int32_t pixels) { return 2 * std::max<int32_t>(1, pixels >> 4); }

// These clip, paint with the pen and charge their cycles.
void fill_box(Box box);
void fill_around_box(const Box& box);

// The same for one row in world coordinates. Carts draw polygons a row at a time.
void fill_span(int32_t x0, int32_t x1, int32_t y);

}  // namespace cw::machine
