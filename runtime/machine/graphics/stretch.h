// From one axis of `sspr` to the pixels that it draws.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "runtime/machine/graphics/axis.h"
#include "runtime/machine/graphics/sprites.h"
#include "runtime/machine/memory.h"

namespace cw::machine {

inline bool lies_in_sheet(const Stretch& stretch) {
  return stretch.sheet_size > 0 && stretch.sheet_start >= 0 &&
         stretch.sheet_start + stretch.sheet_size <= kScreenSide;
}

// The pixels from `low` up to `high`, with positions that are measured from `origin` at the
// stretch's first texel. Its `sheet_size` must be 1 to 128.
//
// It samples at pixel centres. A flip mirrors the texels that were chosen, not the pixels.
[[gnu::always_inline]] inline Axis visible_part(const Stretch& stretch, int32_t origin,
                                                int32_t camera, int32_t low, int32_t high) {
  const int32_t size = std::abs(stretch.size);
  const int32_t start = stretch.start - camera + std::min<int32_t>(stretch.size, 0);
  const int32_t first = std::max(start, low);
  const int32_t end = std::min(start + size, high);
  Axis axis = {first, end, 0, 0};
  if (first >= end) return axis;

  const uint32_t length = stretch.sheet_size * Fixed::kOne;
  const uint32_t step = length / size;
  const uint32_t offset = step / 2 + (first - start) * step;
  const bool is_mirrored = stretch.flip != (stretch.size < 0);
  axis.position =
      static_cast<int32_t>(origin * Fixed::kOne + (is_mirrored ? length - 1 - offset : offset));
  axis.step = static_cast<int32_t>(is_mirrored ? -step : step);
  return axis;
}

}  // namespace cw::machine
