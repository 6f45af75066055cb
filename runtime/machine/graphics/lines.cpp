#include "runtime/lua/cycles.h"
#include "runtime/machine/graphics/brush.h"
#include "runtime/machine/graphics/line_walk.h"
#include "runtime/machine/graphics/rectangles.h"

namespace cw::machine {
namespace {

[[gnu::flatten, gnu::noinline]] void draw_slanted(int32_t x0, int32_t y0, int32_t x1, int32_t y1) {
  const LineWalk line(x0 - camera_x(), y0 - camera_y(), x1 - camera_x(), y1 - camera_y());
  lua::charge_system((line.count() + 1) & ~1);
  const Brush brush = Brush::from_pen();
  for (int32_t i = 0; i < line.count(); ++i) {
    brush.plot(line.x(i), line.y(i));
  }
}

}  // namespace

void draw_line(int32_t x0, int32_t y0, int32_t x1, int32_t y1) {
  if (y0 == y1) return fill_span(x0, x1, y0);
  if (x0 == x1) return fill_box(box_between(x0, y0, x1, y1));
  draw_slanted(x0, y0, x1, y1);
}

}  // namespace cw::machine
