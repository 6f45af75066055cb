// `srand`. Seeding takes 32 steps of the generator, and a cart that makes its world from seeds uses
// the same few hundred in every frame. So once it has used many, their results are remembered.
#include <cstdint>
#include <memory>

#include "runtime/lua/golden_ratio.h"
#include "runtime/lua/state.h"
#include "stdlib/math.h"

namespace cw::lua {

struct KnownSeed {
  uint32_t key;  // Zero if the place is empty.
  uint32_t high;
  uint32_t low;
};

}  // namespace cw::lua

namespace cw::lib {
namespace {

using lua::KnownSeed;

constexpr uint32_t kUsesBeforeRemembering = 1000;
constexpr int kPlaceBits = 11;
constexpr size_t kPlaces = size_t{1} << kPlaceBits;

lua::SeedState& seeds = lua::state.cart.seeds;

// A host that gives an arena has no memory to spare.
void count_use() {
  if (++seeds.uses != kUsesBeforeRemembering || lua::pages::has_arena()) return;
  seeds.known = reinterpret_cast<KnownSeed*>(
      lua::pages::take(kPlaces * sizeof(KnownSeed), lua::PageUse::kCart));
  if (seeds.known != nullptr) std::uninitialized_value_construct_n(seeds.known, kPlaces);
}

}  // namespace

void srand(Fixed seed) {
  using namespace machine;
  if (kSmallMachine || seeds.known == nullptr) {
    seed_random(seed);
    if (!kSmallMachine) count_use();
    return;
  }
  // The generator ignores the sign bit, so setting it keeps every key from being zero.
  const uint32_t key = seed.bits() | ~uint32_t{Fixed::kMaxRaw};
  KnownSeed& known = seeds.known[key * kGoldenRatio32 >> (32 - kPlaceBits)];
  if (known.key == key) {
    write_u32(kRandomHigh, known.high);
    write_u32(kRandomLow, known.low);
    return;
  }
  seed_random(seed);
  known = {key, read_u32(kRandomHigh), read_u32(kRandomLow)};
}

}  // namespace cw::lib
