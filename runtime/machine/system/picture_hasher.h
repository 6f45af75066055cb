// Hashes one picture after another, each as if all its display colours were given to `Hash::add`.
//
// The hash is a chain of multiplications, and most of its time goes on waiting for them. So colours
// are rendered a few rows at a time, during that wait, and the chain is taken up from where the
// picture first differs from the one before.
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
  static constexpr int32_t kBandRows = 8;
  static constexpr int32_t kBands = kScreenSide / kBandRows;

  int32_t bands_unchanged(const DisplaySnapshot& snapshot) const;

  bool has_previous_ = false;
  DisplaySnapshot previous_;
  // The state before each band of that picture, and after the last.
  std::array<Hash::Lanes, kBands + 1> lanes_;
};

}  // namespace cw::machine
