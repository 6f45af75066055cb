#include "runtime/machine/audio/mixer.h"

#include <algorithm>

#include "runtime/machine/vector.h"

namespace cw::machine::audio {
namespace {

constexpr int32_t kKnee = 24576;
constexpr int32_t kCompression = 5;

constexpr Block kSilence = {};

constexpr int32_t soften(int32_t sample) {
  if (!kHasVectors && sample >= -kKnee && sample <= kKnee) [[likely]] {
    return sample;
  }
  const int32_t linear = std::clamp(sample, -kKnee, kKnee);
  return linear + (sample - linear) / kCompression;
}

// The plain sum, which is the mix if it returns true. It tests quarters of the samples, so that the
// whole loop fits 16-bit lanes, and leaves a margin for their rounding.
bool add_if_below_knee(const Block& a, const Block& b, const Block& c, const Block& d, Block& out) {
  Block sums;
  int16_t lowest = 0;
  int16_t highest = 0;
  for (int32_t i = 0; i < kBlockSamples; ++i) {
    const auto left = static_cast<int16_t>((a[i] >> 2) + (b[i] >> 2));
    const auto right = static_cast<int16_t>((c[i] >> 2) + (d[i] >> 2));
    const auto both = static_cast<int16_t>(left + right);
    lowest = std::min(lowest, std::min(both, std::min(left, right)));
    highest = std::max(highest, std::max(both, std::max(left, right)));
    sums[i] = static_cast<int16_t>(a[i] + b[i] + c[i] + d[i]);
  }
  out = sums;
  return lowest >= -kKnee / 4 && highest <= kKnee / 4 - kChannelCount;
}

}  // namespace

bool mix(std::array<const Block*, kChannelCount> channels, Block& out) {
  if (std::count(channels.begin(), channels.end(), nullptr) == kChannelCount) return false;
  std::replace(channels.begin(), channels.end(), static_cast<const Block*>(nullptr), &kSilence);
  const auto [a, b, c, d] = channels;
  if (kHasVectors && add_if_below_knee(*a, *b, *c, *d, out)) return true;

  for (int32_t i = 0; i < kBlockSamples; ++i) {
    const int32_t sum = soften((*a)[i] + (*b)[i]) + soften((*c)[i] + (*d)[i]);
    out[i] = static_cast<int16_t>(soften(soften(sum)));
  }
  return true;
}

}  // namespace cw::machine::audio
