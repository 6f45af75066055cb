// Coroutines: each runs on a fiber of its own, taken at its first resume and returned at its death.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "runtime/lua/call.h"
#include "runtime/lua/fiber.h"
#include "runtime/lua/switching.h"
#include "runtime/lua/value.h"

namespace cw::lua {

struct Coroutine {
  enum class Status : uint8_t { kFresh, kSuspended, kRunning, kNormal, kDead };

  Status status;
  uint32_t serial;
  Closure* body;
  Coroutine* resumer;       // While it is running or "normal". Null if the main code resumed it.
  Fiber* return_to;         // The resumer's fiber.
  const Frame* yielded_at;  // While it is suspended.
  String* last_traceback;   // If an error killed it.
  Coroutine* next_started;  // Links the coroutines that may own a stack.
  Fiber fiber;
};

// Null on the cart's own fiber.
inline Coroutine*& running_coroutine = state.cart.running_coroutine;

Coroutine* new_coroutine(Closure* body);

// The values that a resume, a yield or a return passes. The other side reads them at once.
inline Results passed_values() {
  return {state.cart.calls.passed_first, state.cart.calls.passed_count};
}

inline void pass_values(Results values) {
  state.cart.calls.passed_first = values.first;
  state.cart.calls.passed_count = values.count;
}

// For a coroutine that has not started.
void give_stack(Coroutine* coroutine);

// A cart resumes its coroutines in the same order each frame, and by then their stacks have left
// the cache. So each resume fetches what the one after it needed last time.
inline void fetch_for_next_resume(const Coroutine* coroutine) {
  if (kSmallMachine || !Context::kIsNative) return;
  Segment* const top = coroutine->fiber.top();
  const std::byte* const stack = top->context.live_ranges().front().data();
  const void* const needed[] = {coroutine, &top->limit, stack, stack + kCacheLine};
  Segment* const previous = std::exchange(state.cart.fibers.last_resumed, top);
  std::copy_n(needed, previous->needed_next.size(), previous->needed_next.begin());
  for (const void* const address : top->needed_next) {
    __builtin_prefetch(address);
  }
}

inline Switch arrange_resume(Coroutine* coroutine, Results arguments) {
  if (coroutine->status == Coroutine::Status::kFresh) give_stack(coroutine);
  fetch_for_next_resume(coroutine);
  Coroutine* const resumer = running_coroutine;
  if (resumer != nullptr) resumer->status = Coroutine::Status::kNormal;
  coroutine->status = Coroutine::Status::kRunning;
  coroutine->resumer = resumer;
  coroutine->return_to = state.cart.fibers.running;
  running_coroutine = coroutine;
  pass_values(arguments);
  return arrange_entry(coroutine->fiber);
}

inline Switch arrange_return(Coroutine::Status status, Results outcome) {
  Coroutine* const leaving = running_coroutine;
  pass_values(outcome);
  leaving->status = status;
  running_coroutine = std::exchange(leaving->resumer, nullptr);
  if (running_coroutine != nullptr) running_coroutine->status = Coroutine::Status::kRunning;
  return arrange_entry(*leaving->return_to);
}

// For a fresh or suspended coroutine: true and what it yields or returns, or false and its error.
[[gnu::always_inline]] inline Results resume_coroutine(Coroutine* coroutine, Args arguments) {
  arrange_resume(coroutine, join({}, arguments)).make();
  if (coroutine->status == Coroutine::Status::kDead) coroutine->fiber.release();
  return passed_values();
}

// These two are called on the coroutine's own fiber.
[[gnu::always_inline]] inline Results yield_coroutine(Args values) {
  running_coroutine->yielded_at = builtin_frame;
  arrange_return(Coroutine::Status::kSuspended, join({true}, values)).make();
  return passed_values();
}
[[noreturn]] void fail_coroutine(Value message, String* traceback);

// Gives back the stacks of the coroutines that a collection did not mark.
void release_unmarked_coroutines();

}  // namespace cw::lua
