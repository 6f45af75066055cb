// What the forms of `tline` share.
#pragma once

#include <algorithm>
#include <cstdint>

#include "runtime/machine/graphics/line_walk.h"
#include "runtime/machine/graphics/map.h"
#include "runtime/machine/graphics/sprite_ink.h"
#include "runtime/machine/state.h"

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

// Only 11 bits of a coordinate in texels matter: 8 for the cell and 3 within it. A walk is scaled
// to put them at the top of a word, which leaves this many bits of fraction.
inline constexpr int32_t kTopPrecision = 21;

inline TextureWalk scaled_to_top(const TextureWalk& walk) {
  const int32_t bits = std::max<int32_t>(kTopPrecision - state.tline_precision, 0);
  const auto scaled = [&](Fixed number) { return Fixed::from_raw(number.bits() << bits); };
  return {scaled(walk.u), scaled(walk.v), scaled(walk.step_u), scaled(walk.step_v)};
}

// The usual draw state and map, with nothing drawn for tile 0 or outside the map. That map's second
// half lies just below its first in RAM, so flipping one bit of a cell's index gives its address.
inline bool has_usual_texture() {
  return read_u32(reg::kSheetPage) == kDefaultMapping && ram[reg::kBitplanes] == kAllBitplanes &&
         (ram[reg::kFeatures] & (kFeatureDrawTileZero | kFeatureOutsideValues)) == 0 &&
         !sprites_are_patterned();
}

// Carts that correct for perspective draw a few pixels a call, too few to repay setting up vectors.
inline constexpr int32_t kShortRow = 8;

// A short row steps both coordinates with one addition. The top bits of `u` are cleared to take its
// carries, so they must not matter.
inline constexpr uint32_t kUncarriedBits = UINT32_MAX / kShortRow;

constexpr uint64_t both_axes(uint32_t x, uint32_t y) { return uint64_t{y} << 32 | x; }

// `draw_textured_span`, for what avx2/ has no quicker way to draw.
void draw_any_textured_span(int32_t x0, int32_t x1, int32_t y, TextureWalk walk);

// The form for machines without vectors. It charges its cycles.
void draw_texture_pixelwise(const LineWalk& line, const TextureWalk& walk, int32_t layers);

}  // namespace cw::machine
