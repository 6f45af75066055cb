// The virtual CPU's cycle counter.
//
// Compiled code "charges" the cycles that the console would have spent, and "polls" the counter on
// loop back edges and function entries. A poll fires, and enters the runtime, once the deadline has
// passed or when the runtime has requested a safepoint. A request never changes `cycles_spent()`,
// so collections do not affect the pictures.
//
// The counter is a machine word. With 32 bits it holds over four minutes of console time between
// two polls. Very large charges from builtins bypass it, through `charge_much`.
#pragma once

#include <cstdint>

#include "runtime/lua/state.h"

namespace cw::lua {

// A poll fires when this is negative. For the time itself, use `cycles_spent()`.
inline intptr_t cycles_left() { return static_cast<intptr_t>(state.cycles.left); }

// The part of `cycles_spent()` that was work inside builtins.
inline int64_t system_cycles() { return static_cast<int64_t>(state.cycles.system); }

void charge_much(int64_t count);

[[gnu::always_inline]] inline void charge(int64_t cycles) {
  constexpr int64_t kMuch = 1 << 17;
  if (sizeof(intptr_t) < sizeof cycles && (cycles > kMuch || cycles < -kMuch)) {
    charge_much(cycles);
    return;
  }
  state.cycles.left = static_cast<CycleState::Counter>(static_cast<uintptr_t>(cycles_left()) -
                                                       static_cast<uintptr_t>(cycles));
}

inline void charge_system(int64_t cycles) {
  charge(cycles);
  state.cycles.system = static_cast<CycleState::Total>(system_cycles() + cycles);
}

// All cycles charged since the power came on.
int64_t cycles_spent();

// The first poll at which `cycles_spent()` exceeds `deadline` suspends the cart.
void set_deadline(int64_t deadline);
bool deadline_passed();

// Makes the next poll fire, deadline or not, until the request is withdrawn.
void request_safepoint();
void withdraw_safepoint_request();

}  // namespace cw::lua
