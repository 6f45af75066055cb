// The virtual CPU's cycle counter.
//
// Compiled code charges what the console would have spent, and polls on loop back edges and
// function entries. A poll fires once the deadline has passed, or when the runtime has asked for a
// safepoint. Asking for one never changes `cycles_spent()`, so collections do not show in pictures.
#pragma once

#include <cstdint>

namespace cw::lua {

// A poll fires when this is negative. Only the functions below give it a meaning.
inline int64_t cycles_left = 0;
// The part of `cycles_spent()` that was work inside builtins.
inline int64_t system_cycles = 0;

inline void charge(int64_t cycles) { cycles_left -= cycles; }

inline void charge_system(int64_t cycles) {
  cycles_left -= cycles;
  system_cycles += cycles;
}

// All cycles charged since the process started.
int64_t cycles_spent();

// The first poll at which `cycles_spent()` exceeds `deadline` suspends the cart.
void set_deadline(int64_t deadline);
bool deadline_passed();

// Makes the next poll fire, deadline or not, until the request is withdrawn.
void request_safepoint();
void withdraw_safepoint_request();

}  // namespace cw::lua
