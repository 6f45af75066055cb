#include "runtime/machine/audio/mixer.h"

#include <algorithm>

#include "runtime/machine/audio/lanes.h"

namespace cw::machine::audio {
namespace {

constexpr int32_t kKnee = 24576;
constexpr int32_t kCompression = 5;

constexpr Block kSilence = {};

constexpr int32_t soften(int32_t sample) {
  if (sample >= -kKnee && sample <= kKnee) [[likely]] {
    return sample;
  }
  const int32_t linear = std::clamp(sample, -kKnee, kKnee);
  return linear + (sample - linear) / kCompression;
}

void mix_in_words(const Block& a, const Block& b, const Block& c, const Block& d, Block& out) {
  for (int32_t i = 0; i < kBlockSamples; ++i) {
    const int32_t sum = soften(a[i] + b[i]) + soften(c[i] + d[i]);
    out[i] = static_cast<int16_t>(soften(soften(sum)));
  }
}

// The rest keeps to 16 bits, so that its loops become full vectors.

int16_t saturated_sum(int16_t a, int16_t b) {
  return static_cast<int16_t>(std::clamp<int32_t>(a + b, INT16_MIN, INT16_MAX));
}

// `soften(a + b)`. The sum needs 17 bits, but the size of its excess does not.
int16_t softened_sum(int16_t a, int16_t b) {
  const int16_t linear = std::clamp<int16_t>(saturated_sum(a, b), -kKnee, kKnee);
  const auto sign = static_cast<int16_t>(linear >> 15);
  const auto excess = static_cast<uint16_t>(((a + b - linear) ^ sign) - sign);
  return static_cast<int16_t>(linear + ((excess / kCompression ^ sign) - sign));
}

// Writes the plain sum. Returns true if no partial sum passed the knee, so that it is the right
// mix.
[[gnu::always_inline]] inline bool add_if_below_knee(const Block& a, const Block& b, const Block& c,
                                                     const Block& d, int16_t* __restrict out) {
  int16_t lowest = 0;
  int16_t highest = 0;
  for (int32_t i = 0; i < kBlockSamples; ++i) {
    const int16_t left = saturated_sum(a[i], b[i]);
    const int16_t right = saturated_sum(c[i], d[i]);
    const int16_t both = saturated_sum(left, right);
    lowest = std::min(lowest, std::min(both, std::min(left, right)));
    highest = std::max(highest, std::max(both, std::max(left, right)));
    out[i] = both;
  }
  return lowest >= -kKnee && highest <= kKnee;
}

struct MixInLanes {
  template <typename Vector>
  [[gnu::always_inline]] static void run(const Block* a, const Block* b, const Block* c,
                                         const Block* d, int16_t* __restrict out) {
    if (add_if_below_knee(*a, *b, *c, *d, out)) return;
    for (int32_t i = 0; i < kBlockSamples; ++i) {
      const int16_t left = softened_sum((*a)[i], (*b)[i]);
      const int16_t right = softened_sum((*c)[i], (*d)[i]);
      out[i] = softened_sum(softened_sum(left, right), 0);
    }
  }
};

}  // namespace

bool mix(const std::array<const Block*, kChannelCount>& channels, Block& out) {
  if (std::count(channels.begin(), channels.end(), nullptr) == kChannelCount) return false;
  const auto sound = [&](size_t i) { return channels[i] != nullptr ? channels[i] : &kSilence; };
  const auto [a, b, c, d] = std::array{sound(0), sound(1), sound(2), sound(3)};
  if (kHasVectors) {
    with_most_lanes<MixInLanes>(a, b, c, d, out.data());
  } else {
    mix_in_words(*a, *b, *c, *d, out);
  }
  return true;
}

}  // namespace cw::machine::audio
