// The cells of the map that show in a box of the screen, which is not empty.
#pragma once

#include <bit>
#include <cstdint>

#include "runtime/machine/graphics/map.h"
#include "runtime/machine/graphics/sprite_ink.h"

namespace cw::machine {

struct MapView {
  // Some ways to draw read this many tiles of a row, however few show.
  static constexpr int32_t kTilesRead = 32;

  // The left edge of a column of the map, and the top edge of a row.
  int32_t x_of(int32_t column) const { return origin_x + column * kSpriteSide; }
  int32_t y_of(int32_t row) const { return origin_y + row * kSpriteSide; }

  // Whether the cells are all in the map, with room to read past each row.
  bool fits_map() const {
    return map.contains(cells.left, cells.top) && map.contains(cells.right - 1, cells.bottom - 1) &&
           map.address(cells.left, cells.bottom - 1) + kTilesRead <= kRamSize;
  }

  // Whether each row of the cells can be read straight from RAM.
  bool has_whole_rows() const {
    const int32_t count = (cells.height() - 1) * map.width + cells.width();
    return fits_map() &&
           (std::has_single_bit(static_cast<uint32_t>(map.width)) ||
            map.first_base == map.second_base || map.is_unbroken(cells.left, cells.top, count));
  }

  MapLayout map;
  Box visible;
  // Where cell (0, 0) would be.
  int32_t origin_x;
  int32_t origin_y;
  int32_t layers;
  Box cells = {(visible.left - origin_x) >> 3, (visible.top - origin_y) >> 3,
               ((visible.right - 1 - origin_x) >> 3) + 1,
               ((visible.bottom - 1 - origin_y) >> 3) + 1};
};

}  // namespace cw::machine
