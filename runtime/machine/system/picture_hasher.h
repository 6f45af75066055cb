// Hashes one picture after another, each as if all its display colours were given to `Hash::add`.
//
// The work is taken up from the first band that differs from the picture before, so one hasher must
// always be given the same snapshot.
#pragma once

#include <array>
#include <cstdint>

#include "runtime/machine/display.h"
#include "runtime/machine/system/hash.h"

namespace cw::machine {

class PictureHasher {
 public:
  Hash hash_of(const DisplaySnapshot& snapshot);

 private:
  int32_t bands_unchanged(const DisplaySnapshot& snapshot) const;
  void take_bands_from(int32_t first, const DisplaySnapshot& snapshot);
  void render_and_take_bands_from(int32_t first, const DisplaySnapshot& snapshot);

  bool has_previous_ = false;
  DisplayRegisters previous_;
  uint32_t times_taken_ = 0;
  // The state before each band of that picture, and after the last.
  std::array<Hash::Lanes, kBands + 1> lanes_;
};

}  // namespace cw::machine
