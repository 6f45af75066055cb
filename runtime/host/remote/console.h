// The C API, for a console that is firmware in an emulator. console.cpp stands in for the library,
// as far as a headless player needs it, so that all the player's options work as they do here.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace cw::host {

// What cw_start will run. It ends in a null.
void set_emulator_command(char* const* command);

// Has the firmware that cw_start runs take samples, and report its memory.
void ask_for_profile();

struct TickCost {
  uint32_t instructions = 0;  // If the emulator counts them.
  // These are for a profile.
  std::vector<uint32_t> sampled_addresses;
  size_t arena_peak = 0;
};

const TickCost& last_tick_cost();

}  // namespace cw::host
