// Hashes one picture after another, each as if all its display colours were given to `Hash::add`.
//
// The screen is cut into "bands" of a few rows, and the work is taken up from the first band that
// differs from the picture before.
#pragma once

#include <array>
#include <cstdint>

#include "runtime/machine/display.h"
#include "runtime/machine/system/hash.h"

namespace cw::machine {

class PictureHasher {
 public:
  static constexpr int32_t kBandBytes = 8 * kRowBytes;

  Hash hash_of(const DisplaySnapshot& snapshot);

 private:
  static constexpr int32_t kBands = kScreenBytes / kBandBytes;

  int32_t bands_unchanged(const DisplaySnapshot& snapshot) const;
  void take_bands_from(int32_t first, const DisplaySnapshot& snapshot);
  void render_and_take_bands_from(int32_t first, const DisplaySnapshot& snapshot);

  bool has_previous_ = false;
  DisplaySnapshot previous_;
  // The state before each band of that picture, and after the last.
  std::array<Hash::Lanes, kBands + 1> lanes_;
};

}  // namespace cw::machine
