// What the two forms of `tline` share.
#pragma once

#include <cstdint>

#include "runtime/machine/graphics/line_walk.h"
#include "runtime/machine/graphics/map.h"
#include "runtime/machine/graphics/sprite_ink.h"

namespace cw::machine {

// The same walk from its pixel `number` on, which goes backwards if `direction` is -1.
inline TextureWalk walk_from(const TextureWalk& walk, int32_t number, int32_t direction) {
  const auto times = [](Fixed step, uint32_t count) {
    return Fixed::from_raw(step.bits() * count);
  };
  return {walk.u + times(walk.step_u, number), walk.v + times(walk.step_v, number),
          times(walk.step_u, direction), times(walk.step_v, direction)};
}

inline uint8_t cell_mask(int32_t wrap_register) {
  return static_cast<uint8_t>(ram[wrap_register] - 1);
}

// The form for machines without vectors. It charges its cycles.
void draw_texture_pixelwise(const LineWalk& line, const TextureWalk& walk, int32_t layers);

}  // namespace cw::machine
