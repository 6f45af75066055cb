#include "runtime/host/desktop/window/pacer.h"

#include <gtest/gtest.h>

#include <vector>

namespace cw::host {
namespace {

using namespace std::chrono_literals;

// How many ticks each of 1,000 refreshes of a display gets.
std::vector<int> ticks_per_refresh(std::chrono::microseconds refresh) {
  Pacer::Clock::time_point now;
  Pacer pacer(now);
  std::vector<int> ticks;
  for (; ticks.size() < 1000; now += refresh) {
    ticks.push_back(pacer.plan(now).ticks);
  }
  return ticks;
}

TEST(Pacer, GivesOneTickToEachRefreshOfANearly60HzDisplay) {
  EXPECT_EQ(ticks_per_refresh(16'750us), std::vector(1000, 1));
}

TEST(Pacer, KeepsTheSpeedOnASlowerDisplay) {
  int total = 0;
  for (const int ticks : ticks_per_refresh(20ms)) {
    total += ticks;
  }
  EXPECT_NEAR(total, 1200, 12);
}

TEST(Pacer, SleepsWhenEarlyAndDoesNotRaceAfterAStall) {
  const Pacer::Clock::time_point start;
  Pacer pacer(start);
  pacer.plan(start);
  EXPECT_EQ(std::chrono::round<std::chrono::milliseconds>(pacer.plan(start + 2ms).sleep), 15ms);
  EXPECT_EQ(pacer.plan(start + 5s).ticks, 1);
}

}  // namespace
}  // namespace cw::host
