// Marks a function that inline code seldom calls. Where the compiler supports it, the callee saves
// all the registers, so a loop that contains the call can keep its variables in registers.
#pragma once

#if defined(__clang__) && defined(__ELF__) && (defined(__x86_64__) || defined(__aarch64__))
#define CW_SLOW_PATH [[clang::preserve_most]]
#else
#define CW_SLOW_PATH
#endif

namespace cw::lua {

// A slow path that returns a value, and calls only other slow paths, must start with this. Clang 19
// may otherwise realign its stack by popping into rcx, which its caller expects it to keep.
[[gnu::always_inline]] inline void keep_registers() {
#if defined(__clang__) && defined(__x86_64__)
  asm volatile("" : : : "rcx");
#endif
}

}  // namespace cw::lua
