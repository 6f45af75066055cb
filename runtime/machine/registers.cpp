#include "runtime/machine/registers.h"

#include <cstring>

#include "runtime/machine/graphics/palette.h"
#include "runtime/machine/memory.h"
#include "runtime/machine/state.h"

namespace cw::machine {
namespace {

void zero_between(int32_t first, int32_t end) { std::memset(&ram[first], 0, end - first); }

}  // namespace

void reset_registers() {
  zero_between(reg::kCameraX, reg::kRandomState);
  zero_between(reg::kButtons, reg::kEnd);
  reset_palettes();
  reset_clip();
  ram[reg::kPen] = kDefaultPen;
  write_u32(reg::kSheetPage, kDefaultMapping);
  ram[reg::kBitplanes] = kAllBitplanes;
  state.tline_precision = kDefaultTlinePrecision;
}

}  // namespace cw::machine
