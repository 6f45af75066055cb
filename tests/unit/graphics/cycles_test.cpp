// What drawing costs the virtual CPU, which paces every cart that never flips.
#include <gtest/gtest.h>

#include "runtime/lua/cycles.h"
#include "runtime/machine/graphics/map.h"
#include "runtime/machine/graphics/shapes.h"
#include "runtime/machine/graphics/sprites.h"

namespace cw::machine {
namespace {

class Cycles : public testing::Test {
 protected:
  Cycles() { reset_registers(); }

  int64_t just_charged() {
    const int64_t charged = lua::system_cycles() - seen_;
    seen_ = lua::system_cycles();
    return charged;
  }

 private:
  int64_t seen_ = lua::system_cycles();
};

TEST_F(Cycles, FillsCostTwoForSixteenVisiblePixels) {
  clear_screen(0);
  EXPECT_EQ(just_charged(), 2048);
  draw_rectangle(-500, -500, 500, 500, Style::kFilled);
  EXPECT_EQ(just_charged(), 2048);
  draw_circle(64, 64, Fixed(30000), Style::kFilled);
  EXPECT_EQ(just_charged(), 2048);
  draw_line(0, 5, 63, 5);
  EXPECT_EQ(just_charged(), 8);
  draw_rectangle(200, 200, 300, 300, Style::kFilled);
  EXPECT_EQ(just_charged(), 2);
}

TEST_F(Cycles, OutlinesCostOneAVisiblePixel) {
  draw_line(-10, -10, 8, 8);
  EXPECT_EQ(just_charged(), 10);
  draw_circle(64, 64, Fixed(2), Style::kOutline);
  EXPECT_EQ(just_charged(), 12);
  draw_circle(64, 64, Fixed(30000), Style::kOutline);
  EXPECT_EQ(just_charged(), 0);
}

TEST_F(Cycles, ACircleCostsByItsPixelsWhateverItsSize) {
  for (const Style style : {Style::kOutline, Style::kFilled}) {
    for (int32_t radius = 0; radius < 12; ++radius) {
      clear_screen(0);
      just_charged();
      draw_circle(64, 64, Fixed(radius), style);
      int32_t pixels = 0;
      for (int32_t i = 0; i < kScreenSide * kScreenSide; ++i) {
        if (screen_pixel(i % kScreenSide, i / kScreenSide) != 0) ++pixels;
      }
      EXPECT_EQ(just_charged(), style == Style::kFilled ? pixels / 8 : pixels) << radius;
    }
  }
}

TEST_F(Cycles, TexelsCostTwoEach) {
  draw_sprite(1, 0, 0, 8, 8, false, false);
  EXPECT_EQ(just_charged(), 128);
  draw_sprite(1, 0, 0, 16, 24, true, false);
  EXPECT_EQ(just_charged(), 768);
  draw_stretched({0, 8, -10, 20, false}, {0, 8, 0, 3, false});
  EXPECT_EQ(just_charged(), 60);
  draw_textured_line(-50, 0, 9, 0, {}, 0);
  EXPECT_EQ(just_charged(), 20);
}

TEST_F(Cycles, EmptyCellsAreFree) {
  fill_memory(region::kSharedMap, 0, region::kSpriteFlags - region::kSharedMap);
  set_map_cell(3, 4, 1);
  set_map_cell(30, 4, 1);
  draw_map(0, 0, 0, 0, 128, 64, 0);
  EXPECT_EQ(just_charged(), 128);
}

}  // namespace
}  // namespace cw::machine
