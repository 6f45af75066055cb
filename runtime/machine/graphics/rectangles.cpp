#include "runtime/machine/graphics/rectangles.h"

#include <array>

#include "runtime/lua/cycles.h"
#include "runtime/machine/avx2/avx2.h"
#include "runtime/machine/graphics/brush.h"
#include "runtime/machine/graphics/pixels.h"
#include "runtime/machine/wide/wide.h"

namespace cw::machine {
namespace {

[[gnu::flatten, gnu::noinline]] void fill_box_with_brush(Box box) {
  if (kHasVectors && is_plain_drawing()) return fill_with(PlainBrush(), box);
  Brush::from_pen().fill(box);
}

void fill_visible_box(Box box) {
  if (avx2::kIsBuilt && avx2::is_usable && is_plain_drawing()) return avx2::fill_plain_box(box);
  fill_box_with_brush(box);
}

// The part of `outer` that is not in `hole`, which it must contain.
[[gnu::noinline]] void fill_frame(const Box& outer, const Box& hole) {
  const Box clip = clip_box();
  const Box sides[] = {{outer.left, outer.top, outer.right, hole.top},
                       {outer.left, hole.bottom, outer.right, outer.bottom},
                       {outer.left, hole.top, hole.left, hole.bottom},
                       {hole.right, hole.top, outer.right, hole.bottom}};
  int32_t pixels = 0;
  for (const Box& side : sides) {
    const Box visible = intersect(side, clip);
    if (visible.is_empty()) continue;
    fill_visible_box(visible);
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

[[gnu::flatten, gnu::noinline]] void fill_span_with_brush(int32_t left, int32_t right, int32_t y) {
  const Paint<Octet> pen = pen_for_row(y);
  Byte* const pixels = mapped_screen() + y * kRowBytes;
  if (!kHasVectors) return OctetSpan(left, right).paint(pixels, pen.mask, pen.colours);
  const Paint<U8x16> row = {as_bytes(U32x4{} + pen.colours), as_bytes(U32x4{} + pen.mask)};
  row.paint(pixels, SpanMask(left, right).whole_row());
}

// The word may pass the end of the row, where it changes nothing. RAM goes on after the last.
void fill_short_span(Paint<uint64_t> word, uint32_t left, uint32_t width, uint32_t y) {
  // By the width, and by the side of its byte that the span starts on.
  static constexpr auto kCoverages = [] {
    std::array<std::array<uint64_t, 2>, kWordPixels> coverages{};
    for (size_t pixels = 0; pixels < coverages.size(); ++pixels) {
      const uint64_t run = (uint64_t{1} << 4 * pixels) - 1;
      coverages[pixels] = {run, run << 4};
    }
    return coverages;
  }();
  word.paint(PlainBrush::pixels_of_row(y) + left / 2, kCoverages[width][left % 2]);
}

// It needs every bitplane, and the screen in its usual place.
[[gnu::flatten, gnu::noinline]] void fill_short_span_with_pattern(uint32_t left, uint32_t width,
                                                                  uint32_t y) {
  const uint64_t ones = tile_word(pattern_row(y), left / 2, 0);
  const int32_t pair = pen_colours();
  const uint64_t hidden = (ram[reg::kFillFlags] & kFillTransparent) != 0 ? ones : 0;
  fill_short_span({blend(ones, solid_tile(pair >> 4), solid_tile(pair & kColourMask)), ~hidden},
                  left, width, y);
}

}  // namespace

[[gnu::flatten]] void fill_box(Box box) {
  const Box visible = intersect(box, clip_box());
  if (visible.is_empty()) return lua::charge_system(fill_cycles(0));
  lua::charge_system(fill_cycles(visible.area()));
  fill_visible_box(visible);
}

[[gnu::flatten]] void fill_span(int32_t x0, int32_t x1, int32_t y) {
  y -= camera_y();
  if (!is_row_visible(y)) return lua::charge_system(fill_cycles(0));
  const Box clip = clip_box();
  const int32_t left = std::max(std::min(x0, x1) - camera_x(), clip.left);
  const int32_t right = std::min(std::max(x0, x1) + 1 - camera_x(), clip.right);
  if (left >= right) return lua::charge_system(fill_cycles(0));
  if (kHasVectors && right - left < kWordPixels && is_direct_drawing()) {
    lua::charge_system(fill_cycles(0));
    if (!is_pen_flat()) return fill_short_span_with_pattern(left, right - left, y);
    return fill_short_span(PlainBrush().word(0, y), left, right - left, y);
  }
  lua::charge_system(fill_cycles(right - left));
  if (kHasVectors && !is_remapped()) {
    if (wide::kIsBuilt && wide::is_usable) return wide::fill_span(left, right, y);
    if (avx2::kIsBuilt && avx2::is_usable) return avx2::fill_span(left, right, y);
  }
  if (!kHasVectors || !is_plain_drawing()) return fill_span_with_brush(left, right, y);
  PlainBrush().row(y).paint(PlainBrush::pixels_of_row(y), SpanMask(left, right).whole_row());
}

void fill_around_box(const Box& box) {
  const Box hole = intersect(box, kWholeScreen);
  fill_frame(kWholeScreen, hole.is_empty() ? Box{} : hole);
}

[[gnu::flatten]] void fill_rectangle(int32_t x0, int32_t y0, int32_t x1, int32_t y1) {
  if (y0 == y1) return fill_span(x0, x1, y0);
  const Box box = box_between(x0, y0, x1, y1);
  if (misses_screen(box)) return lua::charge_system(fill_cycles(0));
  fill_box(box);
}

void draw_rectangle(int32_t x0, int32_t y0, int32_t x1, int32_t y1, Style style) {
  switch (style) {
    case Style::kFilled:
      return fill_rectangle(x0, y0, x1, y1);
    case Style::kOutline:
      if (y0 == y1) return fill_span(x0, x1, y0);
      return outline_box(box_between(x0, y0, x1, y1));
    case Style::kInverted:
      return fill_around_box(box_between(x0, y0, x1, y1));
  }
}

}  // namespace cw::machine
