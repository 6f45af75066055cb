#include "runtime/machine/graphics/map.h"

#include "runtime/lua/cycles.h"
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

template <typename Column>
[[gnu::flatten]] int32_t draw_cells(Box visible, int32_t origin_x, int32_t origin_y,
                                    int32_t layers) {
  const MapLayout map = map_layout();
  const Byte* const sheet = source_sheet(0, kScreenSide - 1);
  const typename Column::Ink ink;
  const bool draws_zero = has_feature(kFeatureDrawTileZero);
  const bool draws_outside = has_feature(kFeatureOutsideValues);
  const int32_t first_row = (visible.top - origin_y) >> 3;
  const int32_t last_row = (visible.bottom - 1 - origin_y) >> 3;
  const int32_t last_column = (visible.right - 1 - origin_x) >> 3;
  int32_t drawn = 0;
  for (int32_t column = (visible.left - origin_x) >> 3; column <= last_column; ++column) {
    const int32_t x = origin_x + column * kSpriteSide;
    const Column cells(x, std::max(x, visible.left), std::min(x + kSpriteSide, visible.right));
    for (int32_t row = first_row; row <= last_row; ++row) {
      const bool inside = map.contains(column, row);
      if (!inside && !draws_outside) continue;
      const int32_t tile = ram[inside ? map.address(column, row) : reg::kOutsideMap];
      if (tile == 0 && !draws_zero) continue;
      if (layers != 0 && (sprite_flags(tile) & layers) == 0) continue;
      const int32_t y = origin_y + row * kSpriteSide;
      cells.draw(ink, sheet, tile, y, std::max(y, visible.top),
                 std::min(y + kSpriteSide, visible.bottom));
      ++drawn;
    }
  }
  return drawn;
}

int32_t draw_visible_cells(const Box& visible, int32_t origin_x, int32_t origin_y, int32_t layers) {
  if (!kHasVectors) return draw_cells<OctetColumn>(visible, origin_x, origin_y, layers);
  if (needs_general_ink())
    return draw_cells<VectorColumn<true>>(visible, origin_x, origin_y, layers);
  return draw_cells<VectorColumn<false>>(visible, origin_x, origin_y, layers);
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
