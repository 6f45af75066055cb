// The C API, for a console that is firmware in an emulator. console.cpp stands in for the library,
// as far as a headless player needs it, so that all the player's options work as they do here.
#pragma once

#include <cstdint>
#include <vector>

namespace cw::host {

// What cw_start will run. It ends in a null.
void set_emulator_command(char* const* command);

// For each tick so far, if the emulator counts them.
const std::vector<uint32_t>& instructions_by_tick();

}  // namespace cw::host
