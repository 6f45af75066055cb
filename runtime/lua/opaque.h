// Keeps the C++ compiler from folding, hoisting or dropping code that is being timed. Neither
// function generates an instruction. Only `cartwright bench --snippet` emits them.
#pragma once

#include <cstdint>
#include <cstring>

namespace cw::lua {

template <typename Held>
[[gnu::always_inline]] inline Held opaque(Held held) {
  uint64_t bits = 0;
  std::memcpy(&bits, static_cast<const void*>(&held), sizeof(Held));
  asm volatile("" : "+r"(bits));
  std::memcpy(static_cast<void*>(&held), &bits, sizeof(Held));
  return held;
}

[[gnu::always_inline]] inline void fence() { asm volatile("" ::: "memory"); }

}  // namespace cw::lua
