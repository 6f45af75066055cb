#include "runtime/machine/vector.h"

#ifdef __x86_64__

#include <cpuid.h>

namespace cw::machine {
namespace {

// __builtin_cpu_supports would need a part of the compiler's library that Zig leaves out.
bool ask_for_ssse3() {
  constexpr unsigned kFeatures = 1;
  unsigned eax = 0;
  unsigned ebx = 0;
  unsigned ecx = 0;
  unsigned edx = 0;
  return __get_cpuid(kFeatures, &eax, &ebx, &ecx, &edx) != 0 && (ecx & bit_SSSE3) != 0;
}

}  // namespace

const bool kHasSsse3 = ask_for_ssse3();

}  // namespace cw::machine

#endif
