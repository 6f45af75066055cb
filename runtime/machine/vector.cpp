#include "runtime/machine/vector.h"

#ifdef __x86_64__

#include "runtime/machine/processor.h"

namespace cw::machine {

const bool kHasSsse3 = processor::has_all(processor::ask(processor::kFeatures).ecx, bit_SSSE3);

}  // namespace cw::machine

#endif
