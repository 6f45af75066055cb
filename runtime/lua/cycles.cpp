#include "runtime/lua/cycles.h"

#include <algorithm>

namespace cw::lua {
namespace {

// Far below zero, since a negative charge must not bring the counter back above it.
constexpr int64_t kSureToFire = -(int64_t{1} << 24);
// A more distant deadline is reached in steps: the poll that fires early just resets the counter.
constexpr int64_t kFarthest = INTPTR_MAX / 2;

// cycles_spent() == spent_at_zero - cycles_left(), whatever the counter is set to.
CycleState& cycles = state.cycles;

void rewind_counter() {
  const int64_t spent = cycles_spent();
  const int64_t left = cycles.safepoint_requested
                           ? kSureToFire
                           : std::clamp(cycles.deadline - spent, kSureToFire, kFarthest);
  cycles.left = static_cast<CycleState::Counter>(left);
  cycles.spent_at_zero = spent + left;
}

}  // namespace

void charge_much(int64_t count) {
  cycles.spent_at_zero += count;
  rewind_counter();
}

int64_t cycles_spent() { return cycles.spent_at_zero - cycles_left(); }

void set_deadline(int64_t deadline) {
  cycles.deadline = deadline;
  rewind_counter();
}

bool deadline_passed() { return cycles_spent() > cycles.deadline; }

void request_safepoint() {
  cycles.safepoint_requested = true;
  rewind_counter();
}

void withdraw_safepoint_request() {
  cycles.safepoint_requested = false;
  rewind_counter();
}

}  // namespace cw::lua
