#include "runtime/machine/graphics/rectangles.h"

#include "runtime/lua/cycles.h"
#include "runtime/machine/graphics/brush.h"
#include "runtime/machine/graphics/pixels.h"

namespace cw::machine {
namespace {

// The part of `outer` that is not in `hole`, which it must contain.
[[gnu::noinline]] void fill_frame(const Box& outer, const Box& hole) {
  const Box clip = clip_box();
  const Brush brush = Brush::from_pen();
  const Box sides[] = {{outer.left, outer.top, outer.right, hole.top},
                       {outer.left, hole.bottom, outer.right, outer.bottom},
                       {outer.left, hole.top, hole.left, hole.bottom},
                       {hole.right, hole.top, outer.right, hole.bottom}};
  int32_t pixels = 0;
  for (const Box& side : sides) {
    const Box visible = intersect(side, clip);
    if (visible.is_empty()) continue;
    brush.fill(visible);
    pixels += visible.area();
  }
  lua::charge_system(fill_cycles(pixels));
}

[[gnu::noinline]] void outline_box(const Box& box) {
  const Box hole{box.left + 1, box.top + 1, box.right - 1, box.bottom - 1};
  if (hole.is_empty()) {
    fill_box(box);
  } else {
    fill_frame(box, hole);
  }
}

}  // namespace

[[gnu::flatten]] void fill_box(Box box) {
  const Box visible = intersect(box, clip_box());
  if (visible.is_empty()) {
    lua::charge_system(fill_cycles(0));
    return;
  }
  lua::charge_system(fill_cycles(visible.area()));
  Brush::from_pen().fill(visible);
}

[[gnu::flatten, gnu::noinline]] void fill_span(int32_t x0, int32_t x1, int32_t y) {
  const Box clip = clip_box();
  const int32_t left = std::max(std::min(x0, x1) - camera_x(), clip.left);
  const int32_t right = std::min(std::max(x0, x1) + 1 - camera_x(), clip.right);
  y -= camera_y();
  if (left >= right || y < clip.top || y >= clip.bottom) {
    lua::charge_system(fill_cycles(0));
    return;
  }
  lua::charge_system(fill_cycles(right - left));
  if (kHasVectors && is_plain_drawing()) [[likely]] {
    const Brush::Row solid = {splat(draw_colour(ram[reg::kPen]) * 0x11), splat(0xff)};
    solid.paint(&ram[region::kScreen + y * kRowBytes], SpanMask(left, right).whole_row());
    return;
  }
  Brush::from_pen_for_row(y).fill_own_row(y, left, right);
}

void fill_around_box(const Box& box) {
  const Box hole = intersect(box, kWholeScreen);
  fill_frame(kWholeScreen, hole.is_empty() ? Box{} : hole);
}

void draw_rectangle(int32_t x0, int32_t y0, int32_t x1, int32_t y1, Style style) {
  if (y0 == y1 && style != Style::kInverted) return fill_span(x0, x1, y0);
  const Box box = box_between(x0, y0, x1, y1);
  switch (style) {
    case Style::kFilled:
      return fill_box(box);
    case Style::kOutline:
      return outline_box(box);
    case Style::kInverted:
      return fill_around_box(box);
  }
}

}  // namespace cw::machine
