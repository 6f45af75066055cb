#include "tests/unit/graphics/random_machine.h"

#include <rapidcheck.h>

#include <algorithm>
#include <cstring>
#include <random>
#include <set>
#include <string>

#include "runtime/lua/cycles.h"
#include "runtime/machine/state.h"
#include "runtime/machine/vector.h"
#include "tests/unit/graphics/forms.h"

namespace cw::machine {

int32_t between(int32_t low, int32_t high) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

bool one_in(int32_t chances) { return between(1, chances) == chances; }
int32_t one_of(std::initializer_list<int32_t> values) {
  return values.begin()[between(0, static_cast<int32_t>(values.size()) - 1)];
}

int32_t any_number() { return one_in(3) ? one_of({INT16_MIN, INT16_MAX}) : between(-32768, 32767); }
int32_t usually(int32_t low, int32_t high) {
  return one_in(10) ? any_number() : between(low, high);
}

void fill_with_noise(int32_t first, int32_t end) {
  std::mt19937_64 noise(between(0, 1 << 30));
  for (int32_t at = first; at < end; at += 8) {
    store(&ram[at], noise());
  }
}

void randomise_machine() {
  fill_with_noise(0, kRamSize);
  if (one_in(2)) {
    for (int32_t at = region::kSheet; at < region::kSpriteFlags; at += 4) {
      if (ram[at] < 0x60) write_u32(at, 0);
    }
  }
  reset_registers();
  const auto sometimes = [](int32_t first, int32_t count, int32_t high) {
    if (!one_in(3)) return;
    for (int32_t i = 0; i < count; ++i) {
      ram[first + i] = between(0, high);
    }
  };
  ram[reg::kPen] = between(0, 255);
  sometimes(reg::kDrawPalette, kPaletteSize, one_of({20, 20, 255}));
  if (one_in(4)) ram[reg::kDrawPalette] = 0;
  if (one_in(4)) ram[reg::kDrawPalette + between(0, 15)] |= kTransparent;
  sometimes(reg::kClipLeft, 2, 70);
  sometimes(reg::kClipRight, 2, 200);
  sometimes(reg::kFillPattern, 2, 255);
  sometimes(reg::kFillFlags, 1, 7);
  sometimes(reg::kFeatures, 1, 255);
  sometimes(reg::kOutsideMap, 1, 255);
  sometimes(reg::kBitplanes, 1, 255);
  sometimes(reg::kTlineWrapX, 2, 16);
  sometimes(reg::kTlineOffsetX, 2, 70);
  sometimes(reg::kMapWidth, 1, 255);
  if (one_in(2)) write_u16(reg::kCameraX, usually(-50, 50));
  if (one_in(2)) write_u16(reg::kCameraY, usually(-50, 50));
  if (one_in(4)) ram[reg::kSheetPage] = one_of({0x60, 0x80, 0xe0});
  if (one_in(4)) ram[reg::kScreenPage] = one_of({0x00, 0xa0, 0xe0});
  if (one_in(4)) ram[reg::kMapPage] = one_of({0x10, 0x24, 0x80, 0xf0});
  if (one_in(4)) state.tline_precision = between(0, 31);
}

void assert_same_ram(const std::function<void()>& actual, const std::function<void()>& expected) {
  static Byte before[kRamSize];
  static Byte after[kRamSize];
  std::memcpy(before, ram, kRamSize);
  expected();
  std::memcpy(after, ram, kRamSize);
  std::set<int64_t> charges;
  in_each_form([&] {
    std::memcpy(ram, before, kRamSize);
    const int64_t cycles_before = lua::system_cycles();
    actual();
    charges.insert(lua::system_cycles() - cycles_before);
    if (std::memcmp(after, ram, kRamSize) == 0) return;
    const auto first_difference = std::mismatch(after, after + kRamSize, ram).first - after;
    RC_FAIL("RAM differs at " + std::to_string(first_difference));
  });
  RC_ASSERT(charges.size() == size_t{1});
}

}  // namespace cw::machine
