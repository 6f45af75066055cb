// Running a compiled chunk: all that a scheduler needs to know about Lua.
//
// There is one Lua state to a process. The cart runs on its own fiber, from `resume()` until a poll
// finds the deadline passed, a builtin calls `suspend()`, the chunk returns, or an error escapes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace cw::lua {

struct Chunk;  // What the compiler writes for one cart.

enum class Stop : uint8_t { kOutOfCycles, kSuspended, kFinished, kFailed };

// Discards any earlier state and prepares `chunk` to run. Not to be called on the cart's fiber.
void start(const Chunk& chunk, size_t memory_limit);

// Discards the state, and gives all of its memory back.
void shut_down();

Stop resume();

// On the cart's fiber, at any depth of coroutines: makes `resume()` return kSuspended. It returns
// at the next `resume()`, or never if the scheduler starts another chunk instead.
void suspend();

// After kFailed: "game.p8:40: runtime error: ...\n  in move (game.p8:40)\n", as UTF-8.
std::string_view failure_report();

}  // namespace cw::lua
