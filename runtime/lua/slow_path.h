// Marks a function that inline code seldom calls. Where the compiler supports it, the callee saves
// all the registers, so a loop that contains the call can keep its variables in registers.
#pragma once

#if defined(__clang__) && defined(__ELF__) && (defined(__x86_64__) || defined(__aarch64__))
#define CW_SLOW_PATH [[clang::preserve_most]]
#else
#define CW_SLOW_PATH
#endif
