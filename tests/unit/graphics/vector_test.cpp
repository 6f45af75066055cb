#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <array>
#include <bit>

#include "runtime/machine/memory.h"
#include "runtime/machine/vector.h"
#include "tests/unit/graphics/random_machine.h"

namespace cw::machine {
namespace {

RC_GTEST_PROP(Vector, LookupIsTheSameWithoutTheInstruction, ()) {
  fill_with_noise(0, 2 * kVectorBytes);
  const U8x16 table = load(&ram[0]);
  const U8x16 indices = load(&ram[kVectorBytes]) & uint8_t{kNoIndex | 0x0f};
  using Lanes = std::array<uint8_t, kVectorBytes>;
  RC_ASSERT(std::bit_cast<Lanes>(lookup(table, indices)) ==
            std::bit_cast<Lanes>(lookup_lanewise(table, indices)));
}

RC_GTEST_PROP(Vector, LanesBecomeBits, (uint16_t bits)) {
  U8x16 lanes{};
  for (int32_t lane = 0; lane < kVectorBytes; ++lane) {
    lanes[lane] = (bits >> lane & 1) != 0 ? 0xff : 0;
  }
  RC_ASSERT(lane_bits(lanes) == bits);
}

}  // namespace
}  // namespace cw::machine
