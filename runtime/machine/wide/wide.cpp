#include "runtime/machine/wide/wide.h"

#if CW_BUILDS_WIDE

#include "runtime/machine/processor.h"

namespace cw::machine::wide {
namespace {

bool suits_processor() {
  using namespace processor;
  constexpr unsigned kVectorAndMaskRegisters = 0xe6;
  if (!kHasSmallFrames || !system_saves(kVectorAndMaskRegisters)) return false;
  const Answer features = ask(kExtendedFeatures);
  // BF16 is not used. It rules out the Intel processors whose gathers were slowed by microcode.
  return has_all(features.ebx, bit_BMI | bit_BMI2 | bit_AVX512F | bit_AVX512BW | bit_AVX512VL) &&
         has_all(features.ecx, bit_AVX512VBMI | bit_AVX512VBMI2) &&
         has_all(ask(kExtendedFeatures, 1).eax, bit_AVX512BF16);
}

}  // namespace

bool is_usable = suits_processor();

}  // namespace cw::machine::wide

#endif
