// The tile map: where its cells are, and the calls that draw from it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/lua/fixed.h"
#include "runtime/machine/graphics/pixels.h"

namespace cw::machine {

// Cells are numbered row by row. A map that starts in its usual region goes on in the sheet's lower
// half after `kSplitIndex` cells. Its addresses are physical.
struct MapLayout {
  static constexpr int32_t kSplitIndex = 0x1000;

  int32_t first_base;   // Add this to an index below `kSplitIndex` for its address.
  int32_t second_base;  // Add this to any other index.
  int32_t width;
  int32_t height;

  bool contains(int32_t x, int32_t y) const {
    return static_cast<uint32_t>(x) < static_cast<uint32_t>(width) &&
           static_cast<uint32_t>(y) < static_cast<uint32_t>(height);
  }

  int32_t address(int32_t x, int32_t y) const {
    const int32_t index = y * width + x;
    return index + (index < kSplitIndex ? first_base : second_base);
  }

  // Whether `count` cells of a row, from (x, y) on, all lie on one side of the split.
  bool is_unbroken(int32_t x, int32_t y, int32_t count) const {
    const int32_t index = y * width + x;
    return index >= kSplitIndex || index + count <= kSplitIndex;
  }

  int32_t cell(int32_t x, int32_t y) const {
    return contains(x, y) ? ram[address(x, y)] : outside_value(reg::kOutsideMap);
  }
};

inline constexpr MapLayout kDefaultMap{region::kMap, region::kSharedMap - MapLayout::kSplitIndex,
                                       128, 64};

// The address of a cell of the default map, by its number. The two halves of that map lie side by
// side, but the second comes first, so no choice between them is needed.
inline size_t default_cell_address(size_t index) {
  static_assert(region::kSharedMap + MapLayout::kSplitIndex == region::kMap);
  return region::kSharedMap + (index ^ MapLayout::kSplitIndex);
}

inline size_t default_cell_address(uint32_t x, uint32_t y) {
  return default_cell_address(y * uint32_t{kDefaultMap.width} + x);
}

inline bool has_default_map() { return read_u16(reg::kMapPage) == kDefaultMapping >> 16; }

MapLayout map_layout();

// For any layout but the default.
[[gnu::pure]] int32_t moved_cell(int32_t x, int32_t y);
void set_moved_cell(int32_t x, int32_t y, int32_t tile);

inline int32_t map_cell(int32_t x, int32_t y) {
  if (!has_default_map()) [[unlikely]] {
    return moved_cell(x, y);
  }
  if (!kDefaultMap.contains(x, y)) return outside_value(reg::kOutsideMap);
  return ram[default_cell_address(x, y)];
}

inline void set_map_cell(int32_t x, int32_t y, int32_t tile) {
  if (!has_default_map()) [[unlikely]] {
    set_moved_cell(x, y, tile);
  } else if (kDefaultMap.contains(x, y)) {
    ram[default_cell_address(x, y)] = static_cast<Byte>(tile);
  }
}

// `map`. With `layers` other than 0, only tiles that have one of those flags are drawn.
void draw_map(int32_t cell_x, int32_t cell_y, int32_t x, int32_t y, int32_t columns, int32_t rows,
              int32_t layers);

// Where a textured line starts in the map, and how far it moves each pixel.
struct TextureWalk {
  Fixed u;
  Fixed v;
  Fixed step_u;
  Fixed step_v;
};

// `tline`.
void draw_textured_line(int32_t x0, int32_t y0, int32_t x1, int32_t y1, TextureWalk walk,
                        int32_t layers);
// The same for a level line with no layers.
void draw_textured_span(int32_t x0, int32_t x1, int32_t y, TextureWalk walk);

}  // namespace cw::machine
