// Stack overflow checks for the segments of fiber.h, which hold under any compiler and flags.
//
// Frame sizes are measured, not estimated. Before a cart starts, each compiled function is called
// once with `kMeasuringCaller`. Its first statement sees that and reports the stack pointer, so the
// size includes all that the C++ compiler has inlined there. In an inlined copy the caller is
// known, so the test is optimised away.
//
// Not every function checks the stack, but every cycle of calls does, and so does every call from
// the runtime into Lua. Each unchecked function has a "depth" of at most kDeepestUnchecked, and
// calls only unchecked functions of a lower depth. So it is enough for a segment to reserve, below
// its limit, the largest frame of each depth and room for the runtime's own frames. A function with
// a long body is left out of the reserve and checks for its own size, so that it does not enlarge
// every coroutine's stack.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>

#include "runtime/lua/call.h"
#include "runtime/lua/fiber.h"
#include "runtime/lua/state.h"

namespace cw::lua {

// Checking.

// At or below the lowest address of the running function's frame.
uintptr_t address_of_next_frame();

[[gnu::always_inline]] inline uintptr_t stack_pointer() {
  uintptr_t pointer = 0;
#if defined(__x86_64__)
  asm volatile("movq %%rsp, %0" : "=r"(pointer));
#elif defined(__aarch64__) || defined(__arm__)
  asm volatile("mov %0, sp" : "=r"(pointer));
#elif defined(__riscv)
  asm volatile("mv %0, sp" : "=r"(pointer));
#elif defined(__wasm__)
  // WebAssembly keeps most of a frame on a small hidden stack. Each check uses up some of the
  // visible stack too, so that the segment runs out before the hidden stack does.
  char taken[256];
  pointer = std::min(reinterpret_cast<uintptr_t>(&taken),
                     reinterpret_cast<uintptr_t>(__builtin_frame_address(0)));
#else
  pointer = address_of_next_frame();
#endif
  return pointer;
}

[[gnu::always_inline]] inline bool stack_is_short(size_t frame_bytes = 0) {
  return stack_pointer() < state.cart.fibers.stack_limit + frame_bytes;
}

void run_on_fresh_segment(size_t frame_bytes, Job job);

Results enter_on_fresh_segment(const Frame* caller, Closure* self, uint32_t count, Value a, Value b,
                               Value c, Entry entry, size_t frame_bytes);

template <typename Result, typename... Parameters>
[[gnu::noinline, gnu::cold]] Result call_on_fresh_segment(size_t frame_bytes,
                                                          Result (*function)(Parameters...),
                                                          Parameters... arguments) {
  if constexpr (std::same_as<Result, void>) {
    auto call = [&] { function(arguments...); };
    run_on_fresh_segment(frame_bytes, Job(&call));
  } else {
    Result result{};
    auto call = [&] { result = function(arguments...); };
    run_on_fresh_segment(frame_bytes, Job(&call));
    return result;
  }
}

// Measuring.

// GCC may otherwise run a copy of a function, or a part of it, that has not been measured.
#if defined(__GNUC__) && !defined(__clang__)
#define CW_MEASURED [[gnu::noclone]]
#else
#define CW_MEASURED
#endif

inline constexpr Frame kMeasuringCaller = {};

[[noreturn, gnu::cold]] void report_frame();

[[gnu::always_inline]] inline void reveal_frame(const Frame* caller) {
  if (caller == &kMeasuringCaller) [[unlikely]] {
    report_frame();
  }
}

// Runs a call that ends in `report_frame`, and returns how much stack it had taken.
size_t measure(Job call);

template <typename Result, typename... Parameters>
[[gnu::noinline]] size_t frame_size_of(Result (*function)(const Frame*, Parameters...)) {
  // Volatile, so that the call is to the function as it stands and not to a copy inlined here.
  const auto volatile opaque = function;
  auto call = [&] {
    state.cart.stack.measured_from = stack_pointer();
    opaque(&kMeasuringCaller, Parameters{}...);
    __builtin_trap();
  };
  return measure(Job(&call));
}

// `depth` is zero for a function that checks the stack itself.
void reserve_for_frame(uint32_t depth, size_t bytes);

// Calls the chunk's `measure_frames`, and sets the fibers up. False if there is too little memory.
bool prepare_stacks(void (*measure_frames)());

// The stack reserved for the runtime and one builtin, an error report, and an interrupt or signal.
#ifdef __OPTIMIZE__
inline constexpr size_t kRuntimeStack = (kSmallMachine ? 3 : 12) * sanitizer::kStackScale * 1024;
#else
inline constexpr size_t kRuntimeStack = (kSmallMachine ? 8 : 24) * sanitizer::kStackScale * 1024;
#endif

}  // namespace cw::lua
