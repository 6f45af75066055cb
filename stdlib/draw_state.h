// The calls that change how later drawing looks. Each returns the state that it replaced.
#pragma once

#include <cstdint>

#include "runtime/machine/graphics/draw_state.h"
#include "runtime/machine/graphics/palette.h"
#include "stdlib/builtin.h"

namespace cw::lib {

// A colour argument sets the pen. An explicit nil counts as an argument and, like any other
// non-number, means 0.
inline void take_colour(Optional colour) {
  if (colour.given()) machine::set_pen(number_argument(colour.value()));
}

inline int32_t color(Optional colour) {
  const int32_t old = machine::ram[machine::reg::kPen];
  take_colour(colour.given() ? colour : Value(Fixed(machine::kDefaultPen)));
  return old;
}

inline Results camera(int32_t x, int32_t y) {
  const Results old = results(Fixed(machine::camera_x()), Fixed(machine::camera_y()));
  machine::set_camera(x, y);
  return old;
}

Results clip(int32_t x, int32_t y, int32_t width, Optional height, bool within_previous);
Fixed fillp(Fixed pattern);
Results pal_of_any(Value first, Optional second, int32_t palette);

// These are inline so that the old state is not worked out when the cart drops it.
inline Results pal(Value first, Optional second, int32_t palette) {
  if (!first.is_number() || !second.value().is_number()) return pal_of_any(first, second, palette);
  const int32_t colour = second.value().number().to_int();
  return results(Fixed(machine::set_palette_entry(palette, first.number().to_int(), colour)));
}

inline Results pal_reset() {
  machine::reset_palettes();
  return {};
}

inline bool palt_one(int32_t colour, bool transparent) {
  return machine::set_transparent(colour, transparent);
}

inline int32_t palt_all(int32_t bits) {
  const int32_t old = machine::transparency();
  machine::set_transparency(bits);
  return old;
}

inline int32_t palt_reset() { return palt_all(machine::kDefaultTransparency); }

Value palt(Optional colour, Optional transparent);

}  // namespace cw::lib
