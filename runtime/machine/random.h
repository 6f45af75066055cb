// The console's random number generator. Its state is in RAM, where carts save and restore it.
#pragma once

#include <bit>
#include <cstdint>

#include "runtime/lua/fixed.h"
#include "runtime/machine/memory.h"
#include "runtime/machine/registers.h"

namespace cw::machine {

inline constexpr int32_t kRandomHigh = reg::kRandomState;
inline constexpr int32_t kRandomLow = reg::kRandomState + 4;

inline uint32_t next_random() {
  const uint32_t low = read_u32(kRandomLow);
  const uint32_t high = std::rotl(read_u32(kRandomHigh), 16) + low;
  write_u32(kRandomHigh, high);
  write_u32(kRandomLow, low + high);
  return high;
}

inline void seed_random(Fixed seed) {
  constexpr uint32_t kInsteadOfZero = 0xdeadbeef;
  constexpr uint32_t kScramble = 0xbead29ba;
  const uint32_t magnitude = seed.bits() & Fixed::kMaxRaw;
  const uint32_t low = magnitude == 0 ? kInsteadOfZero : magnitude;
  write_u32(kRandomLow, low);
  write_u32(kRandomHigh, low ^ kScramble);
  for (int step = 0; step < 32; ++step) {
    next_random();
  }
}

}  // namespace cw::machine
