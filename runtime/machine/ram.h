// The console's 64 KiB of physical RAM.
//
// All console state that has an address lives here and nowhere else, so `poke` and the API cannot
// disagree. Each piece of hardware names its own addresses in its own header.
#pragma once

#include <cstdint>

namespace cw::machine {

// Unlike uint8_t, char8_t may not alias other types, so a poke does not make the C++ compiler
// forget what it knows about tables and globals.
using Byte = char8_t;

inline constexpr int32_t kRamSize = 0x10000;

alignas(64) inline constinit Byte ram[kRamSize] = {};

}  // namespace cw::machine
