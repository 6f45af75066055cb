// The tiles that one call of `map` draws, as 256 bits that sixteen cells can consult at once.
#pragma once

#include <array>
#include <cstdint>

#include "runtime/machine/graphics/pixels.h"
#include "runtime/machine/vector.h"

namespace cw::machine {

class TileSet {
 public:
  static constexpr U8x16 kBits = {1, 2, 4, 8, 16, 32, 64, 128};

  explicit TileSet(int32_t layers) {
    if (layers != 0) {
      const auto having_layer = [&](int32_t first) {
        U16x8 bits = {};
#pragma GCC unroll 8
        for (int32_t i = 0; i < 8; ++i) {
          const U8x16 flags = load(&ram[region::kSpriteFlags + first + i * kVectorBytes]);
          bits[i] = lane_bits(as_bytes((flags & splat(layers)) == 0));
        }
        return ~as_bytes(bits);
      };
      lower_ = having_layer(0);
      upper_ = having_layer(kSpriteCount / 2);
    }
    if (!has_feature(kFeatureDrawTileZero)) lower_ &= ~U8x16{1};
  }

  // A bit for each of sixteen tiles. It needs `has_fast_lookup()`.
  uint32_t members_among(U8x16 tiles) const {
    static_assert(kSpriteCount / 2 == kNoIndex, "each tile is found in exactly one half");
    const U8x16 places = (tiles >> 3 & 0x0f) | (tiles & kNoIndex);
    const U8x16 bytes = lookup<false>(lower_, places) | lookup<false>(upper_, places ^ kNoIndex);
    const U8x16 bits = lookup<false>(kBits, tiles & 7);
    return lane_bits(as_bytes((bytes & bits) == bits));
  }

  // The bits for the first 128 tiles, and for the rest.
  U8x16 lower() const { return lower_; }
  U8x16 upper() const { return upper_; }

 private:
  U8x16 lower_ = ~U8x16{};
  U8x16 upper_ = ~U8x16{};
};

}  // namespace cw::machine
