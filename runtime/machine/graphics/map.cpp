#include "runtime/machine/graphics/map.h"

#include <concepts>
#include <span>

#include "runtime/lua/cycles.h"
#include "runtime/machine/graphics/cell_row.h"
#include "runtime/machine/graphics/octet_ink.h"
#include "runtime/machine/graphics/sheet.h"
#include "runtime/machine/graphics/strip.h"

namespace cw::machine {
namespace {

constexpr int32_t kCyclesPerCell = 128;

MapLayout layout_of(int32_t start, int32_t width) {
  if (start >= region::kUpper) return {start, start, width, (kRamSize - start) / width};
  constexpr int32_t kAliasDistance = region::kSpriteFlags - region::kSharedMap;
  constexpr int32_t kAliasEnd = region::kMap + kAliasDistance;
  if (start < region::kSharedMap || start >= kAliasEnd) start = region::kMap;
  if (start >= region::kSpriteFlags) start -= kAliasDistance;
  if (start < region::kMap) return {start, start, width, (region::kMap - start) / width};
  return {start, kDefaultMap.second_base, width, (kAliasEnd - start) / width};
}

// Draws the cells of one column of the screen, from `left` up to `right`. They all have the same
// alignment, so one strip serves them all. A cell's own left edge is at `x`.
template <bool kGeneral>
class VectorColumn {
 public:
  using Ink = SpriteInk<kGeneral>;

  VectorColumn(int32_t x, int32_t left, int32_t right)
      : strip_(Strip::unscaled(left, right, left - x, 1)) {}

  void draw(const Ink& ink, const Byte* sheet, int32_t tile, int32_t y, int32_t top,
            int32_t bottom) const {
    const Axis rows{top, bottom, (sprite_top(tile) + top - y) * Fixed::kOne, Fixed::kOne};
    strip_.moved_in_sheet(sprite_left(tile)).draw(ink, sheet, rows);
  }

 private:
  Strip strip_;
};

class OctetColumn {
 public:
  using Ink = OctetInk;

  OctetColumn(int32_t x, int32_t left, int32_t right)
      : x_(x), coverage_(pixels_between(x, left, right)) {}

  void draw(const Ink& ink, const Byte* sheet, int32_t tile, int32_t y, int32_t top,
            int32_t bottom) const {
    const Byte* const source = sheet + pixel_offset(sprite_left(tile), sprite_top(tile) + top - y);
    ink.draw_column({source, kRowBytes, x_, top, bottom, coverage_});
  }

 private:
  int32_t x_;
  Octet coverage_;
};

// The cells that show in a box of the screen.
class VisibleCells {
 public:
  // Cell (0, 0) would be at the origin.
  VisibleCells(const Box& visible, int32_t origin_x, int32_t origin_y, int32_t layers)
      : visible_(visible),
        cells_{(visible.left - origin_x) >> 3, (visible.top - origin_y) >> 3,
               ((visible.right - 1 - origin_x) >> 3) + 1,
               ((visible.bottom - 1 - origin_y) >> 3) + 1},
        origin_x_(origin_x),
        origin_y_(origin_y),
        layers_(layers),
        rows_left_((1U << cells_.height()) - 1) {}

  // Returns how many it drew.
  template <typename Column>
  [[gnu::flatten]] int32_t draw() {
    const Byte* const sheet = source_sheet(0, kScreenSide - 1);
    const typename Column::Ink ink;
    int32_t drawn = 0;
    if constexpr (std::same_as<Column, VectorColumn<false>>) {
      if (cells_.width() >= kLeastForRow) drawn = draw_by_rows(ink, sheet);
    }
    const bool draws_outside = has_feature(kFeatureOutsideValues);
    for (int32_t column = cells_.left; column < cells_.right && rows_left_ != 0; ++column) {
      const int32_t x = origin_x_ + column * kSpriteSide;
      const Column cells(x, std::max(x, visible_.left), std::min(x + kSpriteSide, visible_.right));
      int32_t row = cells_.top;
      for (uint32_t left = rows_left_; left != 0; left >>= 1, ++row) {
        const bool inside = map_.contains(column, row);
        if ((left & 1) == 0 || (!inside && !draws_outside)) continue;
        const int32_t tile = ram[inside ? map_.address(column, row) : reg::kOutsideMap];
        if (!is_drawn(tile)) continue;
        const int32_t y = origin_y_ + row * kSpriteSide;
        cells.draw(ink, sheet, tile, y, std::max(y, visible_.top),
                   std::min(y + kSpriteSide, visible_.bottom));
        ++drawn;
      }
    }
    return drawn;
  }

 private:
  static constexpr int32_t kLeastForRow = 5;

  bool is_drawn(int32_t tile) const {
    return (tile != 0 || draws_zero_) && (layers_ == 0 || (sprite_flags(tile) & layers_) != 0);
  }

  // Empty unless all the row's cells are in the map, side by side.
  std::span<const Byte> tiles_in(int32_t row) const {
    if (!map_.contains(cells_.left, row) || !map_.contains(cells_.right - 1, row)) return {};
    const int32_t first = map_.address(cells_.left, row);
    if (map_.address(cells_.right - 1, row) - first != cells_.width() - 1) return {};
    return {&ram[first], static_cast<size_t>(cells_.width())};
  }

  // Settles the rows that are empty or well filled.
  int32_t draw_by_rows(const SpriteInk<false>& ink, const Byte* sheet) {
    CellRow cells(origin_x_ + cells_.left * kSpriteSide, visible_);
    int32_t total = 0;
    for (int32_t row = cells_.top; row < cells_.bottom; ++row) {
      const std::span<const Byte> tiles = tiles_in(row);
      if (tiles.empty()) continue;
      uint32_t drawn = 0;
      int32_t count = 0;
      for (size_t cell = tiles.size(); cell-- > 0;) {
        const int32_t bit = is_drawn(tiles[cell]) ? 1 : 0;
        drawn = drawn << 1 | bit;
        count += bit;
      }
      if (count != 0 && count < kLeastForRow) continue;
      if (count != 0) cells.draw(ink, sheet, tiles, drawn, origin_y_ + row * kSpriteSide);
      rows_left_ ^= 1U << (row - cells_.top);
      total += count;
    }
    return total;
  }

  MapLayout map_ = map_layout();
  Box visible_;
  Box cells_;  // In the map.
  int32_t origin_x_;
  int32_t origin_y_;
  int32_t layers_;
  uint32_t rows_left_;  // A bit for each that has yet to be drawn.
  bool draws_zero_ = has_feature(kFeatureDrawTileZero);
};

int32_t draw_visible_cells(const Box& visible, int32_t origin_x, int32_t origin_y, int32_t layers) {
  VisibleCells cells(visible, origin_x, origin_y, layers);
  if (!kHasVectors) return cells.draw<OctetColumn>();
  return needs_general_ink() ? cells.draw<VectorColumn<true>>() : cells.draw<VectorColumn<false>>();
}

}  // namespace

MapLayout map_layout() {
  if (has_default_map()) return kDefaultMap;
  const int32_t width = ram[reg::kMapWidth];
  return layout_of(ram[reg::kMapPage] * kPageSize, width == 0 ? 256 : width);
}

int32_t moved_cell(int32_t x, int32_t y) { return map_layout().cell(x, y); }

void set_moved_cell(int32_t x, int32_t y, int32_t tile) {
  const MapLayout map = map_layout();
  // On the console, `mset` leaves RAM alone while the map starts inside the sheet.
  if (!map.contains(x, y) || map.first_base < region::kMap) return;
  ram[map.address(x, y)] = static_cast<Byte>(tile);
}

void draw_map(int32_t cell_x, int32_t cell_y, int32_t x, int32_t y, int32_t columns, int32_t rows,
              int32_t layers) {
  const Box target = to_screen({x, y, x + columns * kSpriteSide, y + rows * kSpriteSide});
  const Box visible = intersect(target, clip_box());
  if (visible.is_empty()) return;
  // Where cell (0, 0) would be.
  const int32_t origin_x = target.left - cell_x * kSpriteSide;
  const int32_t origin_y = target.top - cell_y * kSpriteSide;
  lua::charge_system(kCyclesPerCell * draw_visible_cells(visible, origin_x, origin_y, layers));
}

}  // namespace cw::machine
