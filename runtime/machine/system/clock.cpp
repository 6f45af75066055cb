#include "runtime/machine/system/clock.h"

#include <algorithm>

#include "runtime/lua/cycles.h"

namespace cw::machine {
namespace {

constexpr int32_t kDefaultRate = 30;

}  // namespace

void FrameClock::start(CpuMode mode) {
  *this = FrameClock();
  mode_ = mode;
  budgets_allowed_ = 1;
  restart_meter();
  set_target_rate(kDefaultRate);
  advance_time(frame_ticks_);
}

Fixed FrameClock::load() const { return share_of_budget(lua::cycles_spent() - last_flip_); }

Fixed FrameClock::system_load() const {
  return share_of_budget(lua::system_cycles() - system_cycles_at_flip_);
}

void FrameClock::set_target_rate(int32_t frames_per_second) {
  const bool supported = frames_per_second == 15 || frames_per_second == 60;
  frame_ticks_ = kTicksPerSecond / (supported ? frames_per_second : kDefaultRate);
  update_ticks_ = frame_ticks_;
  arm_deadline();
}

void FrameClock::enter_main_loop() {
  in_main_loop_ = true;
  if (mode_ == CpuMode::kSmooth) budgets_allowed_ = kSmoothBudgets;
  arm_deadline();
}

bool FrameClock::begin_update(int32_t ticks) {
  const int32_t ticks_to_cover = half_rate_ ? 2 * frame_ticks_ : frame_ticks_;
  display_held_ = true;
  last_update_ = lua::cycles_spent();
  update_ticks_ = std::min(ticks, frame_ticks_);
  advance_time(update_ticks_);
  ++updates_begun_;
  // The console never runs more than two updates for a picture.
  return updates_begun_ == 1 && update_ticks_ < ticks_to_cover;
}

void FrameClock::end_frame_by_flip() {
  const bool has_second_half_to_wait = half_rate_ && overruns_ == 0;
  ticks_to_wait_ = has_second_half_to_wait ? 2 * frame_ticks_ : frame_ticks_;
  half_rate_ = mode_ == CpuMode::kConsole && updates_begun_ > 0 &&
               lua::cycles_spent() - last_update_ > budget();
  budgets_allowed_ = mode_ == CpuMode::kSmooth ? kSmoothBudgets : 1;
  updates_begun_ = 0;
  overruns_ = 0;
  display_held_ = false;
  restart_meter();
}

void FrameClock::end_frame_by_overrun() {
  ticks_to_wait_ = frame_ticks_;
  frame_start_ += budgets_allowed_ * budget();
  budgets_allowed_ = 1;
  if (overruns_ < INT32_MAX) ++overruns_;
}

void FrameClock::pass_tick() {
  if (ticks_to_wait_ > 0) --ticks_to_wait_;
}

void FrameClock::begin_frame() {
  if (!in_main_loop_) advance_time(frame_ticks_);
  arm_deadline();
}

Fixed FrameClock::share_of_budget(int64_t cycles) const {
  const int64_t most = budget() << Fixed::kFractionBits;
  const int64_t share = std::min(cycles, most) * Fixed::kOne / budget();
  return Fixed::from_raw(std::min<int64_t>(share, Fixed::kMaxRaw));
}

// Computed from the count each time, since a rounded step would drift.
void FrameClock::advance_time(int32_t ticks) {
  elapsed_ticks_ += ticks;
  time_ = Fixed::from_raw(elapsed_ticks_ * Fixed::kOne / kTicksPerSecond);
}

void FrameClock::restart_meter() {
  last_flip_ = frame_start_ = lua::cycles_spent();
  system_cycles_at_flip_ = lua::system_cycles();
}

void FrameClock::arm_deadline() { lua::set_deadline(frame_start_ + budgets_allowed_ * budget()); }

}  // namespace cw::machine
