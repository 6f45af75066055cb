// A shape that is symmetric about both axes of its box, described by how far each row is inset
// from the box's sides. A row's "depth" is its distance from the nearer of the top and the bottom.
#pragma once

#include <array>
#include <cstdint>

#include "runtime/machine/graphics/draw_state.h"

namespace cw::machine {

// An inset so large that the row has no hole.
inline constexpr int32_t kNoHole = 1 << 20;

// Only the depths that have a visible row are listed, from `first_depth` on. A list is worked on a
// vector at a time, so it may be read some way past its last depth.
struct InsetRows {
  using List = std::array<int32_t, kScreenSide>;

  int32_t count() const { return end_depth - first_depth; }

  Box box;
  Box visible;
  int32_t first_depth = 0;
  int32_t end_depth = 0;
  // A row's distances from each side of the box: to the shape, and to the hole inside its outline.
  List outer;
  List holes;
};

}  // namespace cw::machine
