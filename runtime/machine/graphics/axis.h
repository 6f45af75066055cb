#pragma once

#include <algorithm>
#include <cstdint>

#include "runtime/lua/fixed.h"

namespace cw::machine {

// One axis of a sprite: the screen pixels in [first, end), and the sheet position (16.16) of each.
struct Axis {
  int32_t first;
  int32_t end;
  int32_t position;
  int32_t step;

  int32_t size() const { return end - first; }
  bool is_unscaled() const { return step == Fixed::kOne || step == -Fixed::kOne; }
  int32_t position_at(int32_t pixel) const { return position + (pixel - first) * step; }
  int32_t texel_at(int32_t pixel) const { return position_at(pixel) >> Fixed::kFractionBits; }
  int32_t leftmost_texel() const { return std::min(texel_at(first), texel_at(end - 1)); }
  int32_t rightmost_texel() const { return std::max(texel_at(first), texel_at(end - 1)); }

  // The position of any pixel, visible or not, relative to the start of `texel`. It may wrap.
  uint32_t position_from(int32_t texel, int32_t pixel) const {
    return static_cast<uint32_t>(position - texel * Fixed::kOne) +
           static_cast<uint32_t>(pixel - first) * step;
  }
};

}  // namespace cw::machine
