#include "runtime/machine/wide/wide.h"

#if CW_BUILDS_WIDE

#include <cpuid.h>

namespace cw::machine::wide {
namespace {

// Without optimisation each temporary has its own place, and the frames outgrow a fiber's reserve.
#ifdef __OPTIMIZE__
constexpr bool kHasSmallFrames = true;
#else
constexpr bool kHasSmallFrames = false;
#endif

struct Answer {
  unsigned eax = 0;
  unsigned ebx = 0;
  unsigned ecx = 0;
  unsigned edx = 0;
};

Answer ask_processor(unsigned leaf, unsigned subleaf) {
  Answer answer;
  __cpuid_count(leaf, subleaf, answer.eax, answer.ebx, answer.ecx, answer.edx);
  return answer;
}

bool has_all(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

bool system_saves_wide_registers() {
  constexpr unsigned kFeatures = 1;
  constexpr unsigned kVectorAndMaskRegisters = 0xe6;
  if (!has_all(ask_processor(kFeatures, 0).ecx, bit_OSXSAVE)) return false;
  unsigned saved = 0;
  asm volatile("xgetbv" : "=a"(saved) : "c"(0) : "edx");
  return has_all(saved, kVectorAndMaskRegisters);
}

// Only for a processor that has those registers, and so knows these questions.
bool has_wide_instructions() {
  constexpr unsigned kExtendedFeatures = 7;
  const Answer features = ask_processor(kExtendedFeatures, 0);
  // BF16 is not used. It rules out the Intel processors whose gathers were slowed by microcode.
  return has_all(features.ebx, bit_BMI | bit_BMI2 | bit_AVX512F | bit_AVX512BW | bit_AVX512VL) &&
         has_all(features.ecx, bit_AVX512VBMI | bit_AVX512VBMI2) &&
         has_all(ask_processor(kExtendedFeatures, 1).eax, bit_AVX512BF16);
}

}  // namespace

bool is_usable = kHasSmallFrames && system_saves_wide_registers() && has_wide_instructions();

}  // namespace cw::machine::wide

#endif
