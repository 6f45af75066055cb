#include "runtime/lua/cycles.h"
#include "runtime/machine/graphics/brush.h"
#include "runtime/machine/graphics/line_walk.h"
#include "runtime/machine/graphics/pixels.h"
#include "runtime/machine/graphics/rectangles.h"

namespace cw::machine {
namespace {

[[gnu::flatten, gnu::noinline]] void draw_slanted(int32_t x0, int32_t y0, int32_t x1, int32_t y1) {
  const LineWalk line(x0, y0, x1, y1);
  lua::charge_system((line.count() + 1) & ~1);
  const auto plot_with = [&](const auto brush) {
    for (int32_t i = 0; i < line.count(); ++i) {
      brush.plot(line.x(i), line.y(i));
    }
  };
  if (kHasVectors && is_plain_drawing()) return plot_with(PlainBrush());
  plot_with(Brush::from_pen());
}

}  // namespace

void draw_line(int32_t x0, int32_t y0, int32_t x1, int32_t y1) {
  if (y0 == y1) return fill_span(x0, x1, y0);
  const Box bounds = box_between(x0, y0, x1, y1);
  if (x0 == x1) return fill_box(bounds);
  if (misses_screen(bounds)) return;
  draw_slanted(x0 - camera_x(), y0 - camera_y(), x1 - camera_x(), y1 - camera_y());
}

}  // namespace cw::machine
