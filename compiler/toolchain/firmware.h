// What the commands need to know of a program from build_cortex_m().
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace cw::toolchain {

struct Footprint {
  size_t flash = 0;
  size_t static_ram = 0;  // With the firmware's own stack.
};

Footprint measure_firmware(std::string_view elf);

// The command that plays the firmware at `path` under QEMU. Player options may follow it.
std::vector<std::string> firmware_player(const std::string& path);

}  // namespace cw::toolchain
