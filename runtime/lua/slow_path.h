// Marks a function that inline code calls only now and then. Where the compiler can, it has the
// callee save the registers, so that a loop with such a call in it keeps its variables in them.
#pragma once

#if defined(__clang__) && defined(__ELF__) && (defined(__x86_64__) || defined(__aarch64__))
#define CW_SLOW_PATH [[clang::preserve_most]]
#else
#define CW_SLOW_PATH
#endif
