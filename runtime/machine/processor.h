// What an x86-64 processor and its operating system say that they can do.
//
// __builtin_cpu_supports would need a part of the compiler's library that Zig leaves out.
#pragma once

#include <cpuid.h>

namespace cw::machine::processor {

// Without optimisation each temporary has its own place, and the frames of code with long vectors
// outgrow a fiber's reserve.
#ifdef __OPTIMIZE__
inline constexpr bool kHasSmallFrames = true;
#else
inline constexpr bool kHasSmallFrames = false;
#endif

// Questions for `ask`. Only a processor that has AVX is sure to know the second.
inline constexpr unsigned kFeatures = 1;
inline constexpr unsigned kExtendedFeatures = 7;

struct Answer {
  unsigned eax = 0;
  unsigned ebx = 0;
  unsigned ecx = 0;
  unsigned edx = 0;
};

inline Answer ask(unsigned leaf, unsigned subleaf = 0) {
  Answer answer;
  __cpuid_count(leaf, subleaf, answer.eax, answer.ebx, answer.ecx, answer.edx);
  return answer;
}

inline bool has_all(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

// Whether the system keeps these sets of registers when it switches between threads.
inline bool system_saves(unsigned registers) {
  if (!has_all(ask(kFeatures).ecx, bit_OSXSAVE)) return false;
  unsigned saved = 0;
  asm volatile("xgetbv" : "=a"(saved) : "c"(0) : "edx");
  return has_all(saved, registers);
}

}  // namespace cw::machine::processor
