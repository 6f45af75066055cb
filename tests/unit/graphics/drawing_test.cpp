// Every fast path against the per-pixel reference, over random RAM, draw state and arguments.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <functional>
#include <initializer_list>
#include <vector>

#include "runtime/lua/cycles.h"
#include "runtime/machine/graphics/stencil.h"
#include "runtime/machine/state.h"
#include "tests/unit/graphics/forms.h"
#include "tests/unit/graphics/random_machine.h"
#include "tests/unit/graphics/reference.h"

namespace cw::machine {
namespace {

int32_t near(int32_t centre, int32_t reach) {
  return static_cast<int16_t>(centre + usually(-reach, reach));
}
int32_t any_x() { return near(camera_x() + 64, 80); }
int32_t any_y() { return near(camera_y() + 64, 80); }
int32_t any_size() { return usually(-2, one_of({10, 40, 140})); }
int32_t any_layers() { return one_in(3) ? between(0, 255) : 0; }
Style any_style() { return static_cast<Style>(between(0, 2)); }

// The quickest paths want all of these at once.
void usually_make_plain() {
  if (one_in(4)) return;
  write_u32(reg::kSheetPage, kDefaultMapping);
  write_u32(reg::kFillPattern, 0);
  ram[reg::kBitplanes] = kAllBitplanes;
  ram[reg::kFeatures] = 0;
}

// The order in which cells are read and pixels written is not promised.
void keep_screen_apart_from_map() {
  ram[reg::kSheetPage] = one_of({0x00, 0x00, 0x60, 0x80});
  ram[reg::kScreenPage] = one_of({0x60, 0x60, 0xa0});
}

template <typename Function, typename... Arguments>
void assert_alike(Function* actual, Function* expected, Arguments... arguments) {
  assert_same_ram([&] { actual(arguments...); }, [&] { expected(arguments...); });
}

// Many are level or upright, which have paths of their own.
Box any_line() {
  const int32_t x = any_x();
  const int32_t y = any_y();
  const int32_t reach = one_of({8, 150});
  return {x, y, one_in(5) ? x : near(x, reach), one_in(4) ? y : near(y, reach)};
}

TextureWalk any_walk() {
  const auto any_place = [] {
    return Fixed(usually(-2, 64)) + Fixed::from_raw(between(0, 0xffff));
  };
  const auto any_step = [] { return Fixed::from_raw(usually(-3, 3) * between(0, 0x3000)); };
  return {any_place(), any_place(), any_step(), any_step()};
}

RC_GTEST_PROP(Drawing, Pixel, ()) {
  randomise_machine();
  assert_alike(draw_pixel, reference::pixel, any_x(), any_y());
}

RC_GTEST_PROP(Drawing, Line, ()) {
  randomise_machine();
  const auto [x0, y0, x1, y1] = any_line();
  assert_alike(draw_line, reference::line, x0, y0, x1, y1);
}

RC_GTEST_PROP(Drawing, LineThatEntersAndLeaves, ()) {
  randomise_machine();
  usually_make_plain();
  const int32_t x = any_x();
  const int32_t y = any_y();
  const int32_t across = between(-300, 300);
  const int32_t down = between(-300, 300);
  assert_alike(draw_line, reference::line, near(x - across, 0), near(y - down, 0),
               near(x + across, 0), near(y + down, 0));
}

RC_GTEST_PROP(Drawing, LineWithinTheScreen, ()) {
  randomise_machine();
  usually_make_plain();
  if (!one_in(4)) reset_clip();
  const auto on_screen = [](int32_t camera) { return near(camera + 64, 64); };
  assert_alike(draw_line, reference::line, on_screen(camera_x()), on_screen(camera_y()),
               on_screen(camera_x()), on_screen(camera_y()));
}

RC_GTEST_PROP(Drawing, FilledRectangle, ()) {
  randomise_machine();
  usually_make_plain();
  const int32_t x = any_x();
  const int32_t y = any_y();
  const int32_t reach = one_of({17, 34, 300});
  assert_alike(draw_rectangle, reference::rectangle, x, y, near(x, reach),
               one_in(2) ? y : near(y, 20), Style::kFilled);
}

RC_GTEST_PROP(Drawing, PatternedRow, ()) {
  randomise_machine();
  write_u16(reg::kFillPattern, between(0, 0xffff));
  const int32_t y = any_y();
  assert_alike(draw_rectangle, reference::rectangle, any_x(), y, any_x(), y, Style::kFilled);
}

RC_GTEST_PROP(Drawing, ShortPatternedRow, ()) {
  randomise_machine();
  write_u16(reg::kFillPattern, between(0, 0xffff));
  const int32_t x = any_x();
  const int32_t y = any_y();
  assert_alike(draw_rectangle, reference::rectangle, x, y, near(x, 16), y, Style::kFilled);
}

RC_GTEST_PROP(Drawing, ClearedScreen, ()) {
  randomise_machine();
  const int32_t colour = between(0, 255);
  assert_same_ram([&] { clear_screen(colour); },
                  [&] {
                    for (int32_t at = 0; at < kScreenBytes; ++at) {
                      poke(region::kScreen + at, (colour & 0x0f) * 0x11);
                    }
                    reset_clip();
                    ram[reg::kLeftMargin] = ram[reg::kCursorX] = ram[reg::kCursorY] = 0;
                  });
}

RC_GTEST_PROP(Drawing, Rectangle, ()) {
  randomise_machine();
  const auto [x0, y0, x1, y1] = any_line();
  assert_alike(draw_rectangle, reference::rectangle, x0, y0, x1, y1, any_style());
}

RC_GTEST_PROP(Drawing, RoundedRectangle, ()) {
  randomise_machine();
  assert_alike(draw_rounded_rectangle, reference::rounded_rectangle, any_x(), any_y(), any_size(),
               any_size(), any_size(), any_style());
}

RC_GTEST_PROP(Drawing, Circle, ()) {
  randomise_machine();
  const int32_t radius = any_size();
  // A huge circle is only interesting where its edge crosses the screen.
  const int32_t x = one_in(4) ? near(any_x() + radius, 0) : any_x();
  assert_alike(draw_circle, reference::circle, x, any_y(),
               Fixed(radius) + Fixed::from_raw(between(0, 0xffff)), any_style());
}

// The radii on both sides of the largest that is worked out in floats, at any part of the edge.
RC_GTEST_PROP(Drawing, EdgeOfALargeCircle, ()) {
  randomise_machine();
  usually_make_plain();
  const int32_t radius = one_in(2) ? between(24, 1100) : between(1020, 1028);
  const int32_t down = between(-radius, radius);
  const auto across = static_cast<int32_t>(std::sqrt(radius * radius - down * down));
  assert_alike(draw_circle, reference::circle, near(camera_x() + 64 + across * one_of({1, -1}), 0),
               near(camera_y() + 64 + down, 0), Fixed(radius), any_style());
}

RC_GTEST_PROP(Drawing, SmallCircle, ()) {
  randomise_machine();
  usually_make_plain();
  assert_alike(draw_circle, reference::circle, any_x(), any_y(), Fixed(between(0, 16)),
               any_style());
}

RC_GTEST_PROP(Drawing, Oval, ()) {
  randomise_machine();
  const int32_t x = any_x();
  const int32_t y = any_y();
  assert_alike(draw_oval, reference::oval, x, y, near(x, one_of({8, 150})),
               near(y, one_of({8, 150})), any_style());
}

RC_GTEST_PROP(Drawing, Sprite, ()) {
  randomise_machine();
  assert_alike(draw_sprite, reference::sprite, usually(0, 255), any_x(), any_y(), any_size(),
               any_size(), one_in(2), one_in(2));
}

RC_GTEST_PROP(Drawing, SpriteOfWholeCells, ()) {
  randomise_machine();
  usually_make_plain();
  const auto any_side = [] { return one_of({8, 8, 8, 16, 40}); };
  assert_alike(draw_sprite, reference::sprite, between(0, 255), any_x(), any_y(), any_side(),
               any_side(), one_in(2), one_in(8));
}

RC_GTEST_PROP(Drawing, OneCell, ()) {
  randomise_machine();
  usually_make_plain();
  const int32_t sprite = usually(0, 255);
  const int32_t x = any_x();
  const int32_t y = any_y();
  assert_same_ram([&] { draw_cell(sprite, x, y); },
                  [&] { reference::sprite(sprite, x, y, 8, 8, false, false); });
}

RC_GTEST_PROP(Drawing, CellAtAnEdge, ()) {
  randomise_machine();
  usually_make_plain();
  const auto near_edge = [](int32_t camera, int32_t low, int32_t high) {
    return near(camera + one_of({low, high, 64}) - 4, 4);
  };
  const Box clip = clip_box();
  assert_alike(draw_sprite, reference::sprite, between(0, 255),
               near_edge(camera_x(), clip.left, clip.right),
               near_edge(camera_y(), clip.top, clip.bottom), 8, 8, one_in(2), false);
}

RC_GTEST_PROP(Drawing, RowOfANarrowSprite, ()) {
  randomise_machine();
  usually_make_plain();
  const int32_t width = between(1, 33);
  const Stretch across = {between(0, 128 - width), width, any_x(),
                          between(1, one_of({33, 140})) * one_of({1, -1}), one_in(2)};
  const Stretch down = {between(0, 127), 1, any_y(), 1, false};
  assert_alike(draw_stretched, reference::stretched, across, down);
}

RC_GTEST_PROP(Drawing, RowFromOneWord, ()) {
  randomise_machine();
  usually_make_plain();
  const int32_t width = between(1, 16);
  const int32_t size = between(0, one_of({20, 140, INT16_MAX}));
  const Stretch across = {between(0, 128 - width), width, near(any_x() - between(0, size), 0), size,
                          one_in(2)};
  const Stretch down = {between(0, 127), 1, any_y(), 1, false};
  assert_alike(draw_stretched, reference::stretched, across, down);
}

RC_GTEST_PROP(Drawing, RowOfAnyScale, ()) {
  randomise_machine();
  usually_make_plain();
  const int32_t width = between(1, 128);
  const Stretch across = {between(0, 128 - width), width, any_x(), any_size() * one_of({1, -1}),
                          one_in(2)};
  const Stretch down = {between(-1, 128), 1, any_y(), 1, one_in(2)};
  assert_alike(draw_stretched, reference::stretched, across, down);
}

RC_GTEST_PROP(Drawing, EnlargedRows, ()) {
  randomise_machine();
  usually_make_plain();
  const int32_t width = between(1, 128);
  const Stretch across = {between(-2, 130 - width), width, near(camera_x(), 100),
                          width + one_of({0, 1, between(0, 200)}), one_in(2)};
  const Stretch down = {between(-1, 128), one_of({1, 1, 2}), any_y(), one_of({1, 1, 3}), one_in(2)};
  assert_alike(draw_stretched, reference::stretched, across, down);
}

RC_GTEST_PROP(Drawing, StretchedColumn, ()) {
  randomise_machine();
  usually_make_plain();
  const Stretch across = {between(-1, 128), 1, any_x(), 1, one_in(2)};
  const Stretch down = {between(-4, 100), between(1, 64), near(camera_y(), 90), any_size(),
                        one_in(2)};
  assert_alike(draw_stretched, reference::stretched, across, down);
}

RC_GTEST_PROP(Drawing, StretchedSprite, ()) {
  randomise_machine();
  if (one_in(2)) usually_make_plain();
  const auto any_stretch = [](int32_t start) {
    const int32_t sheet_size = between(0, one_of({16, 130}));
    const int32_t size = one_in(4) ? sheet_size : any_size() * one_of({1, 1, -1});
    return Stretch{usually(-10, 120), sheet_size, start, size, one_in(2)};
  };
  assert_alike(draw_stretched, reference::stretched, any_stretch(any_x()), any_stretch(any_y()));
}

RC_GTEST_PROP(Drawing, ScreenOntoItself, ()) {
  randomise_machine();
  ram[reg::kSheetPage] = ram[reg::kScreenPage] = 0x60;
  const auto any_stretch = [](int32_t camera) {
    return Stretch{0, 128, camera + one_of({0, 0, -1, 1}), one_of({128, 128, 120, 140}), one_in(8)};
  };
  assert_alike(draw_stretched, reference::stretched, any_stretch(camera_x()),
               any_stretch(camera_y()));
}

RC_GTEST_PROP(Drawing, Map, ()) {
  randomise_machine();
  keep_screen_apart_from_map();
  assert_alike(draw_map, reference::map, usually(-8, 130), usually(-8, 66), near(camera_x(), 60),
               near(camera_y(), 60), any_size(), any_size(), any_layers());
}

RC_GTEST_PROP(Drawing, ScreenfulOfMap, ()) {
  randomise_machine();
  keep_screen_apart_from_map();
  usually_make_plain();
  assert_alike(draw_map, reference::map, between(0, 112), between(0, 48), near(camera_x(), 8),
               near(camera_y(), 8), 18, 18, one_of({0, 1, 0x80, 0x1c, 0x100}));
}

RC_GTEST_PROP(Drawing, MapWithGaps, ()) {
  randomise_machine();
  usually_make_plain();
  keep_screen_apart_from_map();
  const int32_t least_kept = between(0, 255);
  std::replace_if(
      &ram[region::kSharedMap], &ram[region::kSpriteFlags],
      [&](Byte tile) { return tile < least_kept; }, 0);
  const int32_t x = one_in(2) ? any_x() : near(camera_x() + 8 * between(-2, 15), 0);
  assert_alike(draw_map, reference::map, between(-4, 124), between(-4, 60), x, any_y(),
               one_of({1, 3, 4, 9, 18}), between(1, 18), any_layers());
}

RC_GTEST_PROP(Drawing, MapAnywhereOnTheScreen, ()) {
  randomise_machine();
  keep_screen_apart_from_map();
  usually_make_plain();
  assert_alike(draw_map, reference::map, between(-4, 124), between(-4, 60), any_x(), any_y(),
               between(5, 20), between(1, 4), any_layers());
}

void assert_alike_as_span(int32_t x0, int32_t x1, int32_t y, const TextureWalk& walk) {
  assert_same_ram([&] { draw_textured_span(x0, x1, y, walk); },
                  [&] { reference::textured_line(x0, y, x1, y, walk, 0); });
}

RC_GTEST_PROP(Drawing, TexturedSpan, ()) {
  randomise_machine();
  keep_screen_apart_from_map();
  usually_make_plain();
  const int32_t x = any_x();
  assert_alike_as_span(x, near(x + 3, 6), any_y(), any_walk());
}

RC_GTEST_PROP(Drawing, TexturedSpanOfTheDefaultMap, ()) {
  randomise_machine();
  keep_screen_apart_from_map();
  usually_make_plain();
  write_u32(reg::kTlineWrapX, 0);
  state.tline_precision = kDefaultTlinePrecision;
  const int32_t x = one_in(3) ? near(camera_x() + clip_box().right - 4, 4) : any_x();
  assert_alike_as_span(x, near(x + 4, 4), any_y(), any_walk());
}

// Each step carries out of the first coordinate, and the second is just short of the next texel.
RC_GTEST_PROP(Drawing, TexturedSpanKeepsItsAxesApart, ()) {
  fill_with_noise(0, kRamSize);
  reset_registers();
  const int32_t precision = state.tline_precision =
      one_in(4) ? kDefaultTlinePrecision : between(0, 22);
  const int32_t texel = 1 << precision;
  const TextureWalk walk = {Fixed::from_raw(between(8, 500) * texel),
                            Fixed::from_raw(between(1, 500) * texel - 1), Fixed::from_raw(-texel),
                            Fixed()};
  const int32_t x = between(0, 120);
  assert_alike_as_span(x, x + 7, between(0, 127), walk);
}

RC_GTEST_PROP(Drawing, TexturedRow, ()) {
  randomise_machine();
  keep_screen_apart_from_map();
  usually_make_plain();
  if (one_in(3)) ram[reg::kFeatures] = kFeatureDrawTileZero;
  if (one_in(3)) ram[reg::kMapPage] = one_of({0x10, 0x24, 0x80, 0xf0});
  if (one_in(3)) ram[reg::kMapWidth] = between(0, 255);
  const int32_t y = any_y();
  assert_alike(draw_textured_line, reference::textured_line, any_x(), y, any_x(), y, any_walk(),
               any_layers());
}

RC_GTEST_PROP(Drawing, ShortTexturedRow, ()) {
  randomise_machine();
  usually_make_plain();
  write_u32(reg::kSheetPage, kDefaultMapping);
  const int32_t x = any_x();
  const int32_t y = any_y();
  assert_alike(draw_textured_line, reference::textured_line, x, y, near(x, 8), y, any_walk(), 0);
}

RC_GTEST_PROP(Drawing, TexturedColumn, ()) {
  randomise_machine();
  keep_screen_apart_from_map();
  const int32_t x = any_x();
  assert_alike(draw_textured_line, reference::textured_line, x, any_y(), x, any_y(), any_walk(),
               any_layers());
}

RC_GTEST_PROP(Drawing, ShortTexturedColumn, ()) {
  randomise_machine();
  usually_make_plain();
  write_u32(reg::kSheetPage, kDefaultMapping);
  const int32_t x = any_x();
  const int32_t y = any_y();
  assert_alike(draw_textured_line, reference::textured_line, x, y, x, near(y + 3, 6), any_walk(),
               0);
}

RC_GTEST_PROP(Drawing, TexturedLineInTheUsualState, ()) {
  randomise_machine();
  usually_make_plain();
  write_u32(reg::kSheetPage, kDefaultMapping);
  const auto [x0, y0, x1, y1] = any_line();
  assert_alike(draw_textured_line, reference::textured_line, x0, y0, x1, y1, any_walk(), 0);
}

RC_GTEST_PROP(Drawing, TexturedLine, ()) {
  randomise_machine();
  keep_screen_apart_from_map();
  const auto [x0, y0, x1, y1] = any_line();
  assert_alike(draw_textured_line, reference::textured_line, x0, y0, x1, y1, any_walk(),
               any_layers());
}

template <typename Bits>
void check_stencil() {
  randomise_machine();
  const int32_t x = any_x();
  const int32_t y = any_y();
  const int32_t colour = between(0, 15);
  std::array<Bits, 12> rows;
  std::memcpy(rows.data(), &ram[region::kUser], sizeof rows);
  const auto draw_each_bit = [&] {
    for (size_t row = 0; row < rows.size(); ++row) {
      for (size_t bit = 0; bit < 8 * sizeof(Bits); ++bit) {
        if ((rows[row] >> bit & 1) != 0) reference::flat_pixel(x + bit, y + row, colour);
      }
    }
  };
  assert_same_ram([&] { draw_stencil(x, y, std::span<const Bits>(rows), colour); }, draw_each_bit);
}

RC_GTEST_PROP(Drawing, NarrowStencil, ()) { check_stencil<uint8_t>(); }
RC_GTEST_PROP(Drawing, WideStencil, ()) { check_stencil<uint32_t>(); }

}  // namespace
}  // namespace cw::machine
