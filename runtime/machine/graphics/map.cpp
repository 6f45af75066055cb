#include "runtime/machine/graphics/map.h"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

#include "runtime/lua/cycles.h"
#include "runtime/machine/graphics/cell_row.h"
#include "runtime/machine/graphics/map_view.h"
#include "runtime/machine/graphics/octet_ink.h"
#include "runtime/machine/graphics/sheet.h"
#include "runtime/machine/graphics/stamp.h"
#include "runtime/machine/graphics/tile_set.h"
#include "runtime/machine/graphics/unscaled.h"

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

// Draws the cells of one column of the screen, from `left` up to `right`. A cell's own left edge is
// at `x`.
template <bool kGeneral>
class VectorColumn {
 public:
  using Ink = SpriteInk<kGeneral>;
  static Ink ink_for(int32_t x) { return Ink(Stamp::first_side(x, false)); }

  VectorColumn(int32_t x, int32_t left, int32_t right)
      : stamp_(x, left, right, false),
        columns_{left, right, (left - x) * Fixed::kOne, Fixed::kOne} {}

  [[gnu::always_inline]] void draw(const Ink& ink, const Byte* sheet, int32_t tile, int32_t y,
                                   int32_t top, int32_t bottom) const {
    if (bottom - top == kSpriteSide) [[likely]] {
      return stamp_.draw(ink, sheet + kSpriteOffsets[tile], y);
    }
    Axis columns = columns_;
    columns.position += sprite_left(tile) * Fixed::kOne;
    draw_unscaled(sheet, columns,
                  {top, bottom, (sprite_top(tile) + top - y) * Fixed::kOne, Fixed::kOne});
  }

 private:
  Stamp stamp_;
  Axis columns_;
};

class OctetColumn {
 public:
  using Ink = OctetInk;
  static Ink ink_for(int32_t /*x*/) { return {}; }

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

// Each way to draw the cells returns how many it drew.
class VisibleCells : MapView {
 public:
  explicit VisibleCells(const MapView& view) : MapView(view) {}

  template <typename Column>
  [[gnu::flatten, gnu::noinline]] int32_t draw_by_columns() const {
    const Byte* const sheet = source_sheet(0, kScreenSide - 1);
    const typename Column::Ink ink = Column::ink_for(origin_x);
    const bool draws_zero = has_feature(kFeatureDrawTileZero);
    const bool draws_outside = has_feature(kFeatureOutsideValues);
    int32_t drawn = 0;
    for (int32_t column = cells.left; column < cells.right; ++column) {
      const Column painter = column_at<Column>(column);
      for (int32_t row = cells.top; row < cells.bottom; ++row) {
        const bool inside = map.contains(column, row);
        if (!inside && !draws_outside) continue;
        const int32_t tile = ram[inside ? map.address(column, row) : reg::kOutsideMap];
        if (tile == 0 && !draws_zero) continue;
        if (layers != 0 && (sprite_flags(tile) & layers) == 0) continue;
        draw_cell(painter, ink, sheet, tile, row);
        ++drawn;
      }
    }
    return drawn;
  }

  [[gnu::flatten, gnu::noinline]] int32_t draw_by_rows() const {
    using Column = VectorColumn<false>;
    const Byte* const sheet = source_sheet(0, kScreenSide - 1);
    const Column::Ink ink = Column::ink_for(origin_x);
    const TileSet wanted(layers);
    const int32_t x = x_of(cells.left);
    const bool fits = fits_map();
    const bool is_wide = wide::kIsBuilt && suits_wide_ink();
    std::optional<CellRow> cell_row;
    int32_t total = 0;
    for (int32_t row = cells.top; row < cells.bottom; ++row) {
      Tiles copy;
      const Byte* tiles = copy.data();
      uint32_t drawn = (1U << cells.width()) - 1;
      if (fits && map.is_unbroken(cells.left, row, cells.width())) [[likely]] {
        tiles = &ram[map.address(cells.left, row)];
      } else {
        drawn = copy_tiles(row, copy);
      }
      uint32_t members = wanted.members_among(load(tiles));
      if (cells.width() > kVectorBytes) {
        members |= wanted.members_among(load(tiles + 1)) << 1;
      }
      drawn &= members;
      if (drawn == 0) continue;

      if (wide::kIsBuilt && is_wide && !std::has_single_bit(drawn)) {
        total += wide::draw_cells(tiles, drawn, x, y_of(row));
        continue;
      }
      if (is_well_filled(drawn)) {
        if (!cell_row) cell_row.emplace(x, visible);
        cell_row->draw(ink, sheet, tiles, drawn, y_of(row));
        total += std::popcount(drawn);
        continue;
      }
      for (; drawn != 0; drawn &= drawn - 1, ++total) {
        const int32_t cell = std::countr_zero(drawn);
        draw_cell(column_at<Column>(cells.left + cell), ink, sheet, tiles[cell], row);
      }
    }
    return total;
  }

 private:
  using Tiles = std::array<Byte, CellRow::kTilesRead>;

  // Whether there are five cells in a row to draw. A Stamp costs by the cell and a CellRow by the
  // vector, so the CellRow is quicker only for a long run.
  static bool is_well_filled(uint32_t drawn) {
    const uint32_t pairs = drawn & drawn >> 1;
    return (pairs & pairs >> 2 & drawn >> 4) != 0;
  }

  // Returns a bit for each cell that has a tile.
  [[gnu::noinline]] uint32_t copy_tiles(int32_t row, Tiles& tiles) const {
    const bool draws_outside = has_feature(kFeatureOutsideValues);
    tiles = {};
    uint32_t present = 0;
    for (int32_t i = 0; i < cells.width(); ++i) {
      tiles[i] = static_cast<Byte>(map.cell(cells.left + i, row));
      if (draws_outside || map.contains(cells.left + i, row)) present |= 1U << i;
    }
    return present;
  }

  template <typename Column>
  [[gnu::always_inline]] Column column_at(int32_t column) const {
    const int32_t x = x_of(column);
    return {x, std::max(x, visible.left), std::min(x + kSpriteSide, visible.right)};
  }

  template <typename Column>
  [[gnu::always_inline]] void draw_cell(const Column& column, const typename Column::Ink& ink,
                                        const Byte* sheet, int32_t tile, int32_t row) const {
    const int32_t y = y_of(row);
    column.draw(ink, sheet, tile, y, std::max(y, visible.top),
                std::min(y + kSpriteSide, visible.bottom));
  }
};

bool suits_rows(const MapView& view) {
  constexpr int32_t kLeastColumns = 5;
  return view.cells.width() >= kLeastColumns;
}

int32_t draw_visible_cells(const MapView& view) {
  if (avx2::kIsBuilt && suits_avx2_ink() && !(wide::is_usable && suits_rows(view)) &&
      view.has_whole_rows()) {
    return avx2::draw_cells(view);
  }
  const VisibleCells cells(view);
  if (!kHasVectors) return cells.draw_by_columns<OctetColumn>();
  if (needs_general_ink()) return cells.draw_by_columns<VectorColumn<true>>();
  return suits_rows(view) ? cells.draw_by_rows() : cells.draw_by_columns<VectorColumn<false>>();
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
  Box visible = intersect(target, clip_box());
  if (visible.is_empty()) return;
  const MapLayout map = has_default_map() ? kDefaultMap : map_layout();
  const int32_t origin_x = target.left - cell_x * kSpriteSide;
  const int32_t origin_y = target.top - cell_y * kSpriteSide;
  if (!has_feature(kFeatureOutsideValues)) {
    visible = intersect(visible, {origin_x, origin_y, origin_x + map.width * kSpriteSide,
                                  origin_y + map.height * kSpriteSide});
    if (visible.is_empty()) return;
  }
  lua::charge_system(kCyclesPerCell *
                     draw_visible_cells({map, visible, origin_x, origin_y, layers}));
}

}  // namespace cw::machine
