// A shape that is symmetric about both axes of its box, described by how far each row is inset
// from the box's sides. A row's "depth" is its distance from the nearer of the top and the bottom.
#pragma once

#include <array>
#include <cstdint>

#include "runtime/machine/graphics/draw_state.h"

namespace cw::machine {

// An inset so large that the row has no hole.
inline constexpr int32_t kNoHole = 1 << 20;

// A row's distances from each side of the box: to the shape, and to the hole inside its outline.
struct Insets {
  int32_t outer;
  int32_t hole;
};

// Only the depths that have a visible row are listed.
struct InsetRows {
  Box box;
  Box visible;
  int32_t first_depth = 0;
  int32_t end_depth = 0;
  std::array<Insets, kScreenSide> listed;
};

}  // namespace cw::machine
