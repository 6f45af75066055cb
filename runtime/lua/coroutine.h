// Coroutines: each runs on a fiber of its own, taken at its first resume and returned at its death.
#pragma once

#include <cstdint>

#include "runtime/lua/call.h"
#include "runtime/lua/fiber.h"
#include "runtime/lua/value.h"

namespace cw::lua {

struct Coroutine {
  enum class Status : uint8_t { kFresh, kSuspended, kRunning, kNormal, kDead };

  Status status;
  uint32_t serial;
  Closure* body;
  Coroutine* resumer;       // While it runs or is normal; null for the cart's own fiber.
  Fiber* return_to;         // The resumer's fiber.
  const Frame* yielded_at;  // While it is suspended.
  String* last_traceback;   // If an error killed it.
  Coroutine* next_started;  // Those that have had a stack since the last collection are listed.
  Fiber fiber;
};

// Null on the cart's own fiber.
inline Coroutine*& running_coroutine = state.cart.running_coroutine;

Coroutine* new_coroutine(Closure* body);

// What crosses a switch. It is taken at once on the other side.
inline Results passed_values() {
  return {state.cart.calls.passed_first, state.cart.calls.passed_count};
}

Switch arrange_resume(Coroutine* coroutine, Results arguments);
Switch arrange_yield(Results outcome);

// For a fresh or suspended coroutine: true and what it yields or returns, or false and its error.
[[gnu::always_inline]] inline Results resume_coroutine(Coroutine* coroutine, Args arguments) {
  arrange_resume(coroutine, join({}, arguments)).make();
  if (coroutine->status == Coroutine::Status::kDead) coroutine->fiber.release();
  return passed_values();
}

// Both on a coroutine's fiber.
[[gnu::always_inline]] inline Results yield_coroutine(Args values) {
  arrange_yield(join({true}, values)).make();
  return passed_values();
}
[[noreturn]] void fail_coroutine(Value message, String* traceback);

// Gives back the stacks of the coroutines that a collection did not mark.
void release_unmarked_coroutines();

}  // namespace cw::lua
