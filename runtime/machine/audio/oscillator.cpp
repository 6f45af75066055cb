#include "runtime/machine/audio/oscillator.h"

#include <algorithm>

namespace cw::machine::audio {
namespace {

constexpr int32_t kCycle = 1 << 16;
constexpr int32_t kHalfCycle = kCycle / 2;
constexpr int32_t kSquarePeak = 6143;

// Each shape maps a 16-bit phase to a sample.

// 0 at the start of the cycle, rising to its middle and falling back.
constexpr uint16_t fold(uint16_t t) { return t < kHalfCycle ? t : static_cast<uint16_t>(~t); }

constexpr uint16_t scale(uint16_t value, uint16_t factor) {
  return static_cast<uint16_t>(uint32_t{value} * factor >> 16);
}

constexpr int16_t triangle(uint16_t t) {
  return static_cast<int16_t>(scale(fold(t), kCycle * 3 / 4) - 12288);
}

template <uint16_t kSummit>
constexpr int16_t tilted_saw(uint16_t t) {
  constexpr uint32_t kHeight = 24576;
  const uint16_t rise = scale(t, kHeight * kCycle / kSummit);
  const auto fall = static_cast<uint16_t>((kCycle - 1 - t) * (kHeight / (kCycle - kSummit)));
  return static_cast<int16_t>((t < kSummit ? rise : fall) - kHeight / 2);
}

constexpr int16_t buzzing_triangle(uint16_t t) {
  return static_cast<int16_t>(triangle(t) - (triangle(t) >> 2) + (tilted_saw<57344>(t) >> 2));
}

// In recordings of the console, the phaser's second voice lies wholly below zero.
constexpr int16_t lowered_triangle(uint16_t t) { return static_cast<int16_t>(triangle(t) - 12288); }

constexpr int16_t saw(uint16_t t) { return static_cast<int16_t>(t / 4 - 8192); }

constexpr int16_t buzzing_saw(uint16_t t) { return static_cast<int16_t>(t / 8 + t / 16 - 8192); }

// Takes a 17-bit phase, and so adds the octave below.
constexpr int16_t buzzing_saw_undertone(uint32_t t) {
  return static_cast<int16_t>(t % kCycle / 8 + t % (2 * kCycle) / 16 - 8192);
}

template <uint16_t kEdge, int16_t kPeak = kSquarePeak>
constexpr int16_t square(uint16_t t) {
  return t < kEdge ? static_cast<int16_t>(-kPeak) : kPeak;
}

// Two triangles a cycle, the second two thirds as high.
constexpr int16_t organ(uint16_t t) {
  const uint16_t height = fold(static_cast<uint16_t>(2 * t)) / 2;
  return static_cast<int16_t>((t < kHalfCycle ? height : scale(height, kCycle * 2 / 3)) - 8192);
}

struct Voices {
  uint32_t phase;
  uint32_t step;
  uint32_t second_phase;
  uint32_t second_step;
  // With kGainBits of fraction.
  int16_t gain;
};

constexpr int32_t kGainBits = 14;

constexpr int16_t blend(int16_t first, int16_t second, int16_t gain) {
  return static_cast<int16_t>(static_cast<int16_t>(first + (second >> 1)) * gain >> kGainBits);
}

template <auto kFirst, auto kSecond = kFirst, class Phase = uint16_t, size_t kSize>
void sound(const Voices voices, std::array<int16_t, kSize>& out) {
  auto t = static_cast<uint16_t>(voices.phase);
  auto u = static_cast<Phase>(voices.second_phase);
  for (int16_t& sample : out) {
    sample = blend(kFirst(t), kSecond(u), voices.gain);
    t += voices.step;
    u += voices.second_step;
  }
}

template <size_t kSize>
void sound_wavetable(const Sfx& sfx, Voices voices, std::array<int16_t, kSize>& out) {
  constexpr int32_t kStride = kCycle / Sfx::kWavetableSize;
  const auto shape = [&](uint16_t t) {
    const int32_t from = sfx.wavetable_sample(t / kStride);
    const int32_t to = sfx.wavetable_sample(t / kStride + 1);
    return static_cast<int16_t>((from * kStride + (to - from) * (t % kStride)) >> 3);
  };
  for (int16_t& sample : out) {
    sample = blend(shape(voices.phase), shape(voices.second_phase), voices.gain);
    voices.phase += voices.step;
    voices.second_phase += voices.second_step;
  }
}

template <size_t kSize>
void sound_plain(Waveform waveform, const Voices& voices, std::array<int16_t, kSize>& out) {
  switch (waveform) {
    case Waveform::kTiltedSaw:
      return sound<tilted_saw<57344>>(voices, out);
    case Waveform::kSaw:
      return sound<saw>(voices, out);
    case Waveform::kSquare:
      return sound<square<32768>>(voices, out);
    case Waveform::kPulse:
      return sound<square<45056>>(voices, out);
    case Waveform::kOrgan:
      return sound<organ>(voices, out);
    case Waveform::kPhaser:
      return sound<triangle, lowered_triangle>(voices, out);
    default:
      return sound<triangle>(voices, out);
  }
}

template <size_t kSize>
void sound_buzzing(Waveform waveform, const Voices& voices, std::array<int16_t, kSize>& out) {
  switch (waveform) {
    case Waveform::kTiltedSaw:
      return sound<tilted_saw<61440>>(voices, out);
    case Waveform::kSaw:
      return sound<buzzing_saw, buzzing_saw_undertone, uint32_t>(voices, out);
    case Waveform::kSquare:
      return sound<square<38912>>(voices, out);
    case Waveform::kPulse:
      return sound<square<51200>>(voices, out);
    case Waveform::kOrgan:
      return sound<organ, square<32768, 3071>>(voices, out);
    default:
      return sound<buzzing_triangle>(voices, out);
  }
}

bool is_triangular(const Tone& tone) {
  return tone.waveform == Waveform::kTriangle || tone.waveform == Waveform::kPhaser;
}

uint32_t second_step(const Tone& tone) {
  // In 256ths of the first voice's step, by level of detune.
  constexpr std::array<uint32_t, 3> kTriangleRatios = {256, 193, 384};
  constexpr std::array<uint32_t, 3> kPhaserRatios = {254, 250, 508};
  constexpr std::array<uint32_t, 3> kOtherRatios = {256, 255, 255};
  const auto& ratios = tone.waveform == Waveform::kTriangle ? kTriangleRatios
                       : tone.waveform == Waveform::kPhaser ? kPhaserRatios
                                                            : kOtherRatios;
  return tone.step * ratios[tone.filters.detune] / 256;
}

int16_t gain(const Tone& tone) {
  const bool boosted =
      tone.filters.detune > 0 && !is_triangular(tone) && tone.waveform != Waveform::kWavetable;
  const int32_t level = boosted ? tone.level * 5 / 4 : tone.level;
  return static_cast<int16_t>((level << kGainBits) / 2048);
}

uint32_t next_random(uint32_t state) { return state * 1664525 + 1013904223; }

// Uniform in [-range / 2, range / 2), from the generator's better bits.
int32_t centred(uint32_t random, int32_t range) {
  return static_cast<int32_t>(uint64_t{random} * static_cast<uint32_t>(range) >> 32) - range / 2;
}

}  // namespace

// A random walk whose stride grows with the pitch, kicked now and then unless it buzzes.
template <size_t kSize>
void Oscillator::generate_noise(const Tone& tone, std::array<int16_t, kSize>& out) {
  const int32_t step = tone.step;
  const int32_t stride = step > 78 ? 8 * step + 1120 : std::max(0, 1752 - 60 * (79 - step));
  const int32_t kick = 2 * kSquarePeak * tone.level / kFullLevel;
  const int32_t kick_chance = tone.filters.buzz ? 0 : (step + 500) / 3;
  const int32_t loudness =
      tone.level * 3 / 2 * std::max(64, 48 + 2048 / std::max(64, tone.key + 16));

  auto t = static_cast<uint16_t>(phase_);
  uint32_t random = random_;
  int32_t walk = noise_;
  for (size_t i = 0; i < std::min<size_t>(kSize, kTickSamples); ++i) {
    random = next_random(random);
    const bool kicked = static_cast<int32_t>((t + 101U) * (t + 317U) % 8192) < kick_chance;
    walk += centred(random, i % 2 == 0 ? stride : 0) + centred(random << 12, kicked ? kick : 0);
    out[i] = static_cast<int16_t>(
        std::clamp<int64_t>(int64_t{walk >> 6} * loudness >> 11, INT16_MIN, INT16_MAX));
    walk = std::clamp(walk, -kSquarePeak, kSquarePeak);
    t += step;
  }
  random_ = random;
  noise_ = walk;
}

template <size_t kSize>
void Oscillator::generate_white_noise(const Tone& tone, std::array<int16_t, kSize>& out) {
  int32_t hold = std::max(1, 64 - tone.key);
  if (hold > 63) hold = 4 * hold - 192;
  const bool smooth = tone.filters.dampen == 2;
  const int32_t loudness = tone.level * 3 / 2;
  for (size_t i = 0; i < std::min<size_t>(kSize, kTickSamples); ++i) {
    if (++held_for_ >= hold) {
      held_for_ = 0;
      random_ = next_random(random_);
      noise_ = next_noise_;
      next_noise_ = centred(random_, 2 * kSquarePeak);
    }
    const int32_t value = smooth ? noise_ + (next_noise_ - noise_) * held_for_ / hold : next_noise_;
    out[i] = static_cast<int16_t>(value * loudness / 2048);
  }
}

template <size_t kSize>
void Oscillator::generate(const Tone& tone, std::array<int16_t, kSize>& out) {
  if (tone.level == 0) return out.fill(0);
  if (tone.waveform == Waveform::kNoise) {
    return tone.filters.noiz ? generate_white_noise(tone, out) : generate_noise(tone, out);
  }
  const uint32_t overtone = tone.filters.detune == 2 && !is_triangular(tone) ? 2 : 1;
  const Voices voices = {.phase = phase_,
                         .step = static_cast<uint32_t>(tone.step),
                         .second_phase = second_phase_ * overtone,
                         .second_step = second_step(tone) * overtone,
                         .gain = gain(tone)};
  if (tone.waveform == Waveform::kWavetable) {
    sound_wavetable(Sfx(tone.wavetable), voices, out);
  } else if (tone.filters.buzz) {
    sound_buzzing(tone.waveform, voices, out);
  } else {
    sound_plain(tone.waveform, voices, out);
  }
}

void Oscillator::play(const Tone& tone, Block& out) {
  // Voices in unison must not cancel each other because an earlier note was detuned.
  if (tone.filters.detune == 0 && tone.waveform != Waveform::kPhaser) second_phase_ = phase_;
  generate(tone, out);
  phase_ += tone.step * kTickSamples;
  second_phase_ += second_step(tone) * kTickSamples;
}

void Oscillator::run_on(const Tone& tone, Overlap& out) const {
  Oscillator copy = *this;
  copy.generate(tone, out);
}

}  // namespace cw::machine::audio
