#include "runtime/machine/system/picture_hasher.h"

#include <cstring>

namespace cw::machine {
namespace {

// More rows would not fit in the wait, and fewer would not repay a call.
constexpr int32_t kRowsAtOnce = 2;

}  // namespace

int32_t PictureHasher::bands_unchanged(const DisplaySnapshot& snapshot) const {
  const DisplayRegisters& registers = snapshot;
  if (!has_previous_ || registers != previous_) return 0;
  constexpr int32_t kBandBytes = kBandRows * kRowBytes;
  for (int32_t band = 0; band < kBands; ++band) {
    const int32_t at = band * kBandBytes;
    if (std::memcmp(&snapshot.screen[at], &previous_.screen[at], kBandBytes) == 0) continue;
    // A screen mode may show this band anywhere.
    return snapshot.screen_mode == 0 ? band : 0;
  }
  return kBands;
}

Hash PictureHasher::hash_of(const DisplaySnapshot& snapshot) {
  const int32_t first_band = bands_unchanged(snapshot);
  Hash::Lanes lanes = lanes_[first_band];
  for (int32_t band = first_band; band < kBands; ++band) {
    for (int32_t y = band * kBandRows; y < (band + 1) * kBandRows; y += kRowsAtOnce) {
      alignas(kRowBytes) std::array<uint8_t, kRowsAtOnce * kScreenSide> colours;
      render_rows(snapshot, y, colours);
      const int32_t at = y * kRowBytes;
      std::memcpy(&previous_.screen[at], &snapshot.screen[at], kRowsAtOnce * kRowBytes);
#pragma GCC unroll 8
      for (size_t block = 0; block < colours.size(); block += Hash::Lanes::kBlockSize) {
        lanes.add_block(&colours[block]);
      }
    }
    lanes_[band + 1] = lanes;
  }
  static_cast<DisplayRegisters&>(previous_) = snapshot;
  has_previous_ = true;
  Hash hash;
  hash.add(lanes, kScreenPixels);
  return hash;
}

}  // namespace cw::machine
