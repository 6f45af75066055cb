#include "runtime/machine/audio/voice.h"

#include <algorithm>

#include "runtime/machine/audio/lanes.h"

namespace cw::machine::audio {
namespace {

int32_t switched_level(Switch which, int32_t channel) {
  if (low_bit(which, channel)) return 2;
  return high_bit(which, channel) ? 1 : 0;
}

// Each output of the low-pass is one part its input to this many of the output before.
constexpr int32_t kLight = 1;
constexpr int32_t kMedium = 3;
constexpr int32_t kHeavy = 15;

// Each sample depends on the one before, so latency matters, and a constant weight reduces it.
template <int32_t kPartsKept>
void low_pass(int32_t output, Block& samples) {
  for (int32_t i = 0; i < kTickSamples; ++i) {
    output = (samples[i] + output * kPartsKept) / (kPartsKept + 1);
    samples[i] = static_cast<int16_t>(output);
  }
}

int32_t dampening(const Tone& tone, int32_t channel) {
  if (low_bit(Switch::kDampen, channel) && high_bit(Switch::kDampen, channel)) return kHeavy;
  // White noise smooths itself at this level.
  const bool smoothed =
      tone.waveform == Waveform::kNoise && tone.filters.noiz && tone.filters.dampen == 2;
  static constexpr std::array<int32_t, 3> kByLevel = {0, kLight, kMedium};
  return kByLevel[std::max<int32_t>(smoothed ? 0 : tone.filters.dampen,
                                    switched_level(Switch::kDampen, channel))];
}

[[gnu::always_inline]] inline void cross_fade(const Overlap& from, Block& to) {
  for (int16_t i = 0; i < kOverlapSamples; ++i) {
    const auto rest = static_cast<int16_t>(kOverlapSamples - i);
    to[i] = static_cast<int16_t>((from[i] * rest + to[i] * i) / kOverlapSamples);
  }
}

void halve_sample_rate(Block& samples) {
  for (int32_t i = 0; i < kBlockSamples; i += 2) {
    samples[i + 1] = samples[i];
  }
}

[[gnu::always_inline]] inline void distort(int32_t channel, Block& samples) {
  constexpr int32_t kCoarseStep = 4096;
  constexpr int32_t kMiddleBits = 0x0ff8;
  if (low_bit(Switch::kDistortion, channel)) {
    for (int16_t& sample : samples) {
      sample = static_cast<int16_t>(sample / kCoarseStep * kCoarseStep);
    }
  } else if (high_bit(Switch::kDistortion, channel)) {
    // Toward zero, or echoes would settle at a constant offset and never die away.
    for (int16_t& sample : samples) {
      sample = static_cast<int16_t>(sample < 0 ? -(-sample & ~kMiddleBits) : sample & ~kMiddleBits);
    }
  }
}

[[gnu::always_inline]] inline bool is_silent(const Block& samples) {
  int16_t bits = 0;
  for (int32_t i = 0; i < kTickSamples; ++i) {
    bits = static_cast<int16_t>(bits | samples[i]);
  }
  return bits == 0;
}

}  // namespace

template <size_t kSize>
[[gnu::always_inline]] inline void Voice::add_echo(int32_t reverb,
                                                   std::array<int16_t, kSize>& samples) const {
  if (reverb == 0) return;
  const Block& echo = ticks_ago(2 * reverb);
  for (size_t i = 0; i < kSize; ++i) {
    samples[i] = static_cast<int16_t>(std::clamp(samples[i] + echo[i] / 2, INT16_MIN, INT16_MAX));
  }
}

[[gnu::noinline]] void Voice::dampen(int32_t parts_kept, Block& samples) const {
  const int32_t output = ticks_ago(1)[kTickSamples - 1];
  if (parts_kept == kLight) low_pass<kLight>(output, samples);
  if (parts_kept == kMedium) low_pass<kMedium>(output, samples);
  if (parts_kept == kHeavy) low_pass<kHeavy>(output, samples);
}

[[gnu::always_inline]] inline const Block* Voice::sound(Tone wanted, int32_t channel) {
  // The echoes of a sound outlast it.
  Tone tone = wanted.level != 0 ? wanted : Tone{.filters = previous_.filters};
  const bool half_rate = low_bit(Switch::kRate, channel);
  if (half_rate) tone.step /= 2;
  if (high_bit(Switch::kRate, channel)) tone.step /= 2;
  const int32_t least_reverb = switched_level(Switch::kReverb, channel);
  tone.filters.reverb = std::max<int32_t>(tone.filters.reverb, least_reverb);

  now_ = now_ == kHistoryTicks - 1 ? 0 : now_ + 1;
  Block& samples = history_[now_];
  // Noise is always cross-faded with other noise, even if the tone is the same. That makes it a
  // little quieter.
  const bool changed =
      tone != previous_ || (tone.waveform == Waveform::kNoise && !tone.filters.noiz);
  Overlap old_samples;
  if (changed) {
    oscillator_.run_on(previous_, old_samples);
    add_echo(previous_.filters.reverb, old_samples);
  }
  oscillator_.play(tone, samples);
  if (half_rate) halve_sample_rate(samples);
  add_echo(tone.filters.reverb, samples);
  if (changed) cross_fade(old_samples, samples);
  distort(channel, samples);
  if (const int32_t parts_kept = dampening(tone, channel); parts_kept != 0) {
    dampen(parts_kept, samples);
  }

  previous_ = tone;
  ringing_for_ = tone.level == 0 && is_silent(samples) ? ringing_for_ - 1 : kSilentTicksToRest;
  if (tone.level == 0 && (tone.filters.reverb == 0 || ringing_for_ == 0)) oscillator_.reset_phase();
  return &samples;
}

struct Voice::Play {
  template <typename Vector>
  [[gnu::always_inline]] static const Block* run(Voice* voice, Tone wanted, int32_t channel) {
    return voice->sound(wanted, channel);
  }
};

const Block* Voice::play(Tone wanted, int32_t channel) {
  if (wanted.level == 0 && ringing_for_ == 0) return nullptr;
  return with_most_lanes<Play>(this, wanted, channel);
}

}  // namespace cw::machine::audio
