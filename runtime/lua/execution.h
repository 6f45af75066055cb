// Running a compiled chunk: all that a scheduler needs to know about Lua.
//
// There is one Lua state to a process. The cart runs on its own fiber, from `resume()` until a poll
// finds the deadline passed, a builtin calls `suspend()`, the chunk returns, or an error escapes.
#pragma once

#include <cstddef>
#include <span>

#include "runtime/lua/state.h"

namespace cw::lua {

// Begins with no chunk and no cycles spent. With an arena, no other memory is taken.
void power_on(std::span<std::byte> arena = {});
// Gives all memory back.
void shut_down();

// The size of an arena in which `chunk` can start, unless its stack frames are unusually large.
size_t least_arena_for(const Chunk& chunk);

// Discards any earlier chunk and prepares `chunk` to run. Not to be called on the cart's fiber.
void start(const Chunk& chunk, size_t memory_limit);

Stop resume();

// On the cart's fiber, at any depth of coroutines: makes `resume()` return kSuspended. It returns
// at the next `resume()`, or never if the scheduler starts another chunk instead.
void suspend();

// After kFailed: "game.p8:40: runtime error: ...\n  in move (game.p8:40)", as UTF-8.
const char* failure_report();

void run_on_host_stack(Job job);

// Runs `callable` on the stack that called `resume()`, for work that needs more than the few
// kilobytes of stack that a builtin has. It must not raise an error or call Lua code.
template <typename Callable>
void on_host_stack(Callable callable) {
  run_on_host_stack(Job(&callable));
}

// Saves or loads the Lua side of a snapshot. The cart must not be running.
void transfer_state(Transfer& transfer);

}  // namespace cw::lua
