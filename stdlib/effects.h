// The effects column of a builtin's declaration.
#pragma once

#include <cstdint>

namespace cw::lib {

// The most that a builtin may do. Each level includes those before it.
enum class Effects : uint8_t {
  kPure,      // Its results depend on its arguments alone.
  kReads,     // Reads tables, RAM or the rest of the machine.
  kRam,       // Writes RAM. It charges nothing beyond its declared cycles.
  kMachine,   // Changes tables or anything in the machine, allocates, and charges for its work.
  kRaises,    // May raise an error.
  kClock,     // Reads the cycle count, collects, or suspends the cart.
  kCallsLua,  // Runs Lua code.
};

}  // namespace cw::lib
