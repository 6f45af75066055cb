#include "runtime/host/desktop/window/pacer.h"

#include <algorithm>

#include "runtime/host/cartwright.h"

namespace cw::host {
namespace {

constexpr std::chrono::nanoseconds kTick(1'000'000'000 / CW_TICK_RATE);

// A display that runs a shade under 60 Hz holds each picture a shade too long. Letting that go
// keeps one tick to a refresh, where making it up would drop a picture now and then.
constexpr auto kLatenessLetGo = kTick / 100;

// After a longer stall, such as a dragged window, the game carries on from where it was.
constexpr int kMostTicksToCatchUp = 4;

}  // namespace

Pacer::Plan Pacer::plan(Clock::time_point now) {
  Plan plan = {Clock::duration::zero(), 1};
  const Clock::duration lateness = now - next_tick_;
  if (lateness < Clock::duration::zero()) {
    plan.sleep = -lateness;
  } else if (lateness >= kMostTicksToCatchUp * kTick) {
    next_tick_ = now;
  } else if (lateness >= kTick) {
    plan.ticks += static_cast<int>(lateness / kTick);
  } else {
    next_tick_ += std::min<Clock::duration>(lateness, kLatenessLetGo);
  }
  next_tick_ += plan.ticks * kTick;
  return plan;
}

}  // namespace cw::host
