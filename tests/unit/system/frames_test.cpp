#include <gtest/gtest.h>

#include <vector>

#include "runtime/lua/cycles.h"
#include "runtime/machine/registers.h"
#include "runtime/machine/state.h"

namespace cw::machine {
namespace {

constexpr int64_t kBudget = 2 * kCyclesPerTick;

void flip(FrameClock& clock) {
  clock.end_frame_by_flip();
  clock.begin_frame();
}

int frames_overrun(FrameClock& clock) {
  int frames = 0;
  for (; lua::deadline_passed(); ++frames) {
    clock.end_frame_by_overrun();
    clock.begin_frame();
  }
  return frames;
}

TEST(FrameClock, TimeIsComputedFromTheCount) {
  FrameClock clock;
  clock.start(CpuMode::kSmooth);
  EXPECT_EQ(clock.time().raw(), 0x888);
  for (int frame = 1; frame < 30; ++frame) {
    flip(clock);
  }
  EXPECT_EQ(clock.time(), Fixed(1));
}

TEST(FrameClock, ADeepOverrunUsesUpSeveralFrames) {
  FrameClock clock;
  clock.start(CpuMode::kConsole);
  lua::charge(kBudget * 7 / 2);
  EXPECT_EQ(frames_overrun(clock), 3);
  EXPECT_EQ(clock.load(), Fixed(7) / Fixed(2));
  lua::charge(kBudget / 2 + 1);
  EXPECT_EQ(frames_overrun(clock), 1);
}

TEST(FrameClock, SmoothIsGenerousOnlyAfterAFlip) {
  FrameClock clock;
  clock.start(CpuMode::kSmooth);
  lua::charge(kBudget + 1);
  EXPECT_EQ(frames_overrun(clock), 1);
  flip(clock);
  lua::charge(kSmoothBudgets * kBudget);
  EXPECT_EQ(frames_overrun(clock), 0);
  lua::charge(2 * kBudget);
  EXPECT_EQ(frames_overrun(clock), 2);
}

TEST(FrameClock, TheLoadSaturates) {
  FrameClock clock;
  clock.start(CpuMode::kSmooth);
  lua::charge(int64_t{1} << 55);
  EXPECT_EQ(clock.load().raw(), Fixed::kMaxRaw);
}

std::vector<int> polls_that_fire(int32_t ticks, int polls) {
  Buttons pad;
  pad.set(3, kButtonX);
  std::vector<int> fired;
  for (int poll = 1; poll <= polls; ++poll) {
    pad.poll(ticks);
    if (pad.read_pressed(3) != 0) fired.push_back(poll);
  }
  return fired;
}

TEST(Buttons, AHeldButtonRepeats) {
  reset_registers();
  EXPECT_EQ(polls_that_fire(2, 25), (std::vector{1, 16, 20, 24}));
  EXPECT_EQ(polls_that_fire(1, 40), (std::vector{1, 31, 39}));
  ram[reg::kRepeatDelay] = 2;
  ram[reg::kRepeatInterval] = 3;
  EXPECT_EQ(polls_that_fire(2, 9), (std::vector{1, 3, 6, 9}));
  ram[reg::kRepeatDelay] = 255;
  EXPECT_EQ(polls_that_fire(2, 600), (std::vector{1}));
}

TEST(Buttons, ATapBetweenPollsCountsOnce) {
  Buttons pad;
  pad.set(0, kButtonO);
  pad.set(0, 0);
  pad.poll(2);
  EXPECT_EQ(pad.held(0), kButtonO);
  EXPECT_EQ(pad.read_pressed(0), kButtonO);
  pad.poll(2);
  EXPECT_EQ(pad.held(0), 0U);
}

TEST(Buttons, AnExtraPollKeepsUnreadPresses) {
  Buttons pad;
  pad.set(0, kButtonO);
  pad.poll(2);
  pad.poll_if_read(2);
  EXPECT_EQ(pad.read_pressed(0), kButtonO);
  pad.poll_if_read(2);
  EXPECT_EQ(pad.read_pressed(0), 0U);
}

TEST(Buttons, IgnoredOnesComeBackWhenPressedAgain) {
  Buttons pad;
  pad.set(0, kButtonO);
  pad.ignore_until_released();
  pad.set(0, kButtonO | kButtonUp);
  pad.poll(2);
  EXPECT_EQ(pad.held(0), kButtonUp);
  pad.set(0, 0);
  pad.set(0, kButtonO);
  pad.poll(2);
  EXPECT_EQ(pad.held(0), kButtonO);
}

TEST(Devkit, IsIdleUntilEnabled) {
  reset_registers();
  Devkit kit;
  kit.set_mouse(10, 20, kMouseLeft);
  kit.set_mouse(11, 21, 0);
  kit.type("a");
  kit.poll();
  EXPECT_EQ(kit.mouse().x, 0);
  EXPECT_TRUE(kit.typed.empty());

  ram[reg::kDevkit] = kDevkitEnabled;
  EXPECT_EQ(kit.mouse().x, 11);
  EXPECT_EQ(kit.mouse().buttons, kMouseLeft);
  kit.type("aB");
  EXPECT_EQ(kit.typed.take(9), "a\x81");
}

TEST(Devkit, PointsAtThePixelUnderItOnAStretchedScreen) {
  reset_registers();
  ram[reg::kDevkit] = kDevkitEnabled;
  Devkit kit;
  kit.set_mouse(127, -1, 0);
  kit.poll();
  const auto position_in_mode = [&](Byte mode) {
    ram[reg::kScreenMode] = mode;
    return std::pair(kit.mouse().x, kit.mouse().y);
  };
  EXPECT_EQ(position_in_mode(3), std::pair(63, -1));
  kit.set_mouse(127, 101, 0);
  kit.poll();
  EXPECT_EQ(position_in_mode(1), std::pair(63, 101));
  EXPECT_EQ(position_in_mode(2), std::pair(127, 50));
  EXPECT_EQ(position_in_mode(3), std::pair(63, 50));
  EXPECT_EQ(position_in_mode(7), std::pair(127, 101));
}

TEST(PauseMenu, StaysOnTheScreenWhenFull) {
  const Cartridge cart{};
  session.switch_to(cart, std::string(200, '\x87'), "");
  PauseMenu menu;
  menu.offers_shutdown = true;
  for (int32_t slot = 0; slot < kMenuSlots; ++slot) {
    menu.set_item(slot, std::string(40, '\x87'), 0);
  }
  menu.open();
  constexpr uint8_t kUntouched = 3;
  std::array<uint8_t, kScreenPixels> colours;
  colours.fill(kUntouched);
  menu.draw_over(colours);
  const MenuBox box = menu.box();
  reset_state();

  EXPECT_GE(box.top, 0);
  for (int32_t pixel = 0; pixel < kScreenPixels; ++pixel) {
    const int32_t x = pixel % kScreenSide;
    const int32_t y = pixel / kScreenSide;
    const bool inside = x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
    ASSERT_EQ(colours[pixel] != kUntouched, inside) << x << "," << y;
  }
}

TEST(Date, KnowsLeapDays) {
  const Date date = date_at(1'709'251'199);
  EXPECT_EQ((std::vector{date.year, date.month, date.day, date.hour, date.minute, date.second}),
            (std::vector{2024, 2, 29, 23, 59, 59}));
}

}  // namespace
}  // namespace cw::machine
