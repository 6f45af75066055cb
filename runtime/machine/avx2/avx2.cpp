#include "runtime/machine/avx2/avx2.h"

#if CW_BUILDS_WIDE

#include "runtime/machine/processor.h"

namespace cw::machine::avx2 {
namespace {

bool suits_processor() {
  using namespace processor;
  constexpr unsigned kVectorRegisters = 0x06;
  return kHasSmallFrames && system_saves(kVectorRegisters) &&
         has_all(ask(kExtendedFeatures).ebx, bit_AVX2 | bit_BMI | bit_BMI2);
}

}  // namespace

bool is_usable = suits_processor();

}  // namespace cw::machine::avx2

#endif
