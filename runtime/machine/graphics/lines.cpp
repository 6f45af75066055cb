#include <bit>

#include "runtime/lua/cycles.h"
#include "runtime/machine/graphics/brush.h"
#include "runtime/machine/graphics/line_walk.h"
#include "runtime/machine/graphics/pixels.h"
#include "runtime/machine/graphics/rectangles.h"

namespace cw::machine {
namespace {

void charge_for(const LineWalk& line) { lua::charge_system((line.count() + 1) & ~1); }

// Both coordinates are in one word, so that a step is one addition, and one product moves the
// column up to just below the row.
void plot_plainly(const LineWalk& line) {
  constexpr int32_t kToColumns = Fixed::kFractionBits;
  constexpr int32_t kToRows = 32 + Fixed::kFractionBits;
  constexpr int32_t kToPixels = kToRows - std::countr_zero(uint32_t{kScreenSide});
  constexpr uint64_t kLast = kScreenSide - 1;
  constexpr uint64_t kWholeBits = kLast << kToRows | kLast << kToColumns;
  constexpr uint64_t kJoiner = 1 + (uint64_t{1} << (kToPixels - kToColumns));

  const auto colour = static_cast<uint8_t>(draw_colour(ram[reg::kPen]));
  const uint8_t painted[] = {colour, static_cast<uint8_t>(colour << 4)};

  const uint64_t step = line.packed_step();
  uint64_t place = line.packed_start();
  for (int32_t left = line.count(); left != 0; --left, place += step) {
    const size_t pixel = (place & kWholeBits) * kJoiner >> kToPixels;
    Byte& pair = ram[region::kScreen + pixel / 2];
    pair = (pair & kOtherSides[pixel % 2]) | painted[pixel % 2];
  }
}

[[gnu::flatten, gnu::noinline]] void draw_slanted(int32_t x0, int32_t y0, int32_t x1, int32_t y1) {
  const LineWalk line(x0, y0, x1, y1);
  charge_for(line);
  if (kHasVectors && is_plain_drawing()) return plot_plainly(line);
  const Brush brush = Brush::from_pen();
  for (int32_t i = 0; i < line.count(); ++i) {
    brush.plot(line.x(i), line.y(i));
  }
}

}  // namespace

[[gnu::flatten]] void draw_line(int32_t x0, int32_t y0, int32_t x1, int32_t y1) {
  if (y0 == y1) return fill_span(x0, x1, y0);
  const Box bounds = box_between(x0, y0, x1, y1);
  if (x0 == x1) return fill_box(bounds);
  if (kHasVectors && is_unclipped(bounds) && is_plain_drawing()) {
    const LineWalk line =
        LineWalk::whole(x0 - camera_x(), y0 - camera_y(), x1 - camera_x(), y1 - camera_y());
    charge_for(line);
    return plot_plainly(line);
  }
  if (misses_screen(bounds)) return;
  draw_slanted(x0 - camera_x(), y0 - camera_y(), x1 - camera_x(), y1 - camera_y());
}

}  // namespace cw::machine
