#include "runtime/machine/system/picture_hasher.h"

#include "runtime/machine/avx2/avx2.h"

namespace cw::machine {

int32_t PictureHasher::bands_unchanged(const DisplaySnapshot& snapshot) const {
  const DisplayRegisters& registers = snapshot;
  if (!has_previous_ || registers != previous_) return 0;
  if (snapshot.times_taken == times_taken_) return kBands;
  if (snapshot.times_taken != times_taken_ + 1) return 0;
  // A screen mode may show a band anywhere.
  return snapshot.screen_mode == 0 || snapshot.bands_kept == kBands ? snapshot.bands_kept : 0;
}

// It is out of line so that the others need no room for all the colours.
[[gnu::noinline]] void PictureHasher::render_and_take_bands_from(int32_t first,
                                                                 const DisplaySnapshot& snapshot) {
  constexpr int32_t kBandPixels = 2 * kBandBytes;
  alignas(kRowBytes) std::array<uint8_t, kScreenPixels> colours;
  render_colours(snapshot, colours);
  Hash::Lanes lanes = lanes_[first];
  for (int32_t band = first; band < kBands; ++band) {
    for (size_t at = 0; at < kBandPixels; at += Hash::Lanes::kBlockSize) {
      lanes.add_block(&colours[band * kBandPixels + at]);
    }
    lanes_[band + 1] = lanes;
  }
}

void PictureHasher::take_bands_from(int32_t first, const DisplaySnapshot& snapshot) {
  const auto palette = plain_palette(snapshot);
  if (avx2::kIsBuilt && avx2::is_usable && palette) {
    const int32_t at = first * kBandBytes;
    avx2::hash_bands(std::span(snapshot.screen).subspan(at), load(palette->data()), &lanes_[first]);
  } else {
    render_and_take_bands_from(first, snapshot);
  }
}

Hash PictureHasher::hash_of(const DisplaySnapshot& snapshot) {
  if (const int32_t first = bands_unchanged(snapshot); first < kBands) {
    take_bands_from(first, snapshot);
  }
  previous_ = static_cast<const DisplayRegisters&>(snapshot);
  times_taken_ = snapshot.times_taken;
  has_previous_ = true;
  Hash hash;
  hash.add(lanes_.back(), kScreenPixels);
  return hash;
}

}  // namespace cw::machine
