#include "runtime/machine/audio/oscillator.h"

#include <algorithm>
#include <utility>

#include "runtime/machine/audio/noise_walk.h"
#include "runtime/machine/audio/waveforms.h"

namespace cw::machine::audio {
namespace {

// The phases of a vector of samples.
class Phases {
 public:
  // The samples are in a row.
  Phases(uint32_t first, uint32_t step) : Phases(first, step, step * kLanes) {}

  // Each lane steps through its own run of `run` consecutive samples.
  static Phases in_runs(uint32_t first, uint32_t step, uint32_t run) {
    return {first, step * run, step};
  }

  Unsigned next() { return std::exchange(lanes_, lanes_ + stride_); }

 private:
  static constexpr uint16_t kLaneNumbers[] = {0, 1, 2, 3, 4, 5, 6, 7};

  Phases(uint32_t first, uint32_t lane_step, uint32_t stride)
      : lanes_(all_lanes(first) + all_lanes(lane_step) * load<Unsigned>(kLaneNumbers)),
        stride_(all_lanes(stride)) {}

  Unsigned lanes_;
  Unsigned stride_;
};

struct Voices {
  uint32_t phase;
  uint32_t step;
  uint32_t second_phase;
  uint32_t second_step;
  // With kGainBits of fraction.
  uint32_t gain;
};

constexpr int32_t kGainBits = 14;

Signed amplify(Signed samples, uint32_t gain) {
  if (kLanes == 1)
    return as_signed(all_lanes(samples[0] * static_cast<int32_t>(gain) >> kGainBits));
  // The gain in 65536ths is split into a whole part and a fraction between -1/2 and 1/2.
  const uint32_t factor = gain << (16 - kGainBits);
  const Unsigned whole_part = as_unsigned(samples) * all_lanes((factor + 0x8000) >> 16);
  return as_signed(whole_part + as_unsigned(scale(samples, static_cast<int16_t>(factor))));
}

template <class First, class Second, size_t kSize>
void sound_shapes(const Voices voices, First first, Second second,
                  std::array<int16_t, kSize>& out) {
  Phases t(voices.phase, voices.step);
  Phases u(voices.second_phase, voices.second_step);
  for (size_t i = 0; i < kSize; i += kLanes) {
    store(&out[i], amplify(first(t.next()) + (second(u.next()) >> 1), voices.gain));
  }
}

// Most notes have their two voices in unison, and then the waveform is computed only once.
template <class Shape, size_t kSize>
void sound_shape(const Voices voices, Shape shape, std::array<int16_t, kSize>& out) {
  if (voices.phase != voices.second_phase || voices.step != voices.second_step) {
    return sound_shapes(voices, shape, shape, out);
  }
  Phases t(voices.phase, voices.step);
  for (size_t i = 0; i < kSize; i += kLanes) {
    const Signed voice = shape(t.next());
    store(&out[i], amplify(voice + (voice >> 1), voices.gain));
  }
}

template <auto kShape, size_t kSize>
void sound(const Voices& voices, std::array<int16_t, kSize>& out) {
  sound_shape(voices, [](Unsigned t) { return kShape(t); }, out);
}

template <auto kFirst, auto kSecond, size_t kSize>
void sound_pair(const Voices& voices, std::array<int16_t, kSize>& out) {
  sound_shapes(
      voices, [](Unsigned t) { return kFirst(t); }, [](Unsigned u) { return kSecond(u); }, out);
}

template <size_t kSize>
void sound_wavetable(const Sfx& sfx, const Voices& voices, std::array<int16_t, kSize>& out) {
  constexpr uint16_t kSpacing = kCycle / Sfx::kWavetableSize;
  const auto shape = [&](Unsigned t) {
    Signed from = {};
    Signed to = {};
    for (int32_t lane = 0; lane < kLanes; ++lane) {
      from[lane] = static_cast<int16_t>(sfx.wavetable_sample(t[lane] / kSpacing));
      to[lane] = static_cast<int16_t>(sfx.wavetable_sample(t[lane] / kSpacing + 1));
    }
    return from * 128 + (to - from) * as_signed(t % kSpacing / uint16_t{kSpacing / 128});
  };
  sound_shape(voices, shape, out);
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
    default:
      return sound<triangle>(voices, out);
  }
}

template <size_t kSize>
void sound_buzzing(Waveform waveform, Voices voices, std::array<int16_t, kSize>& out) {
  switch (waveform) {
    case Waveform::kTiltedSaw:
      return sound<tilted_saw<61440>>(voices, out);
    case Waveform::kSaw:
      voices.second_phase /= 2;
      voices.second_step /= 2;
      return sound_pair<buzzing_saw, buzzing_saw_undertone>(voices, out);
    case Waveform::kSquare:
      return sound<square<38912>>(voices, out);
    case Waveform::kPulse:
      return sound<square<51200>>(voices, out);
    case Waveform::kOrgan:
      return sound_pair<organ, square<32768, 3071>>(voices, out);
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

uint32_t gain(const Tone& tone) {
  const bool boosted = tone.filters.detune > 0 && tone.waveform != Waveform::kPhaser &&
                       tone.waveform != Waveform::kWavetable;
  const int32_t level = boosted ? tone.level * 5 / 4 : tone.level;
  return (level << kGainBits) / 2048;
}

uint32_t next_random(uint32_t state) { return state * 1664525 + 1013904223; }

// Uniform in [-range / 2, range / 2), from the generator's better bits.
int32_t centred(uint32_t random, int32_t range) {
  return static_cast<int32_t>(uint64_t{random} * static_cast<uint32_t>(range) >> 32) - range / 2;
}

// The same for a vector of values. Each is a hash of a counter, so none depends on another.
class NoiseSource {
 public:
  // Gives the values from the `first` on, with a run of them in each lane.
  NoiseSource(uint32_t seed, uint32_t first, uint32_t run)
      : counter_(Phases::in_runs((seed >> 16) + first * kCounterStep, kCounterStep, run)),
        key_(all_lanes(seed >> 4)) {}

  Signed centred(uint32_t range) {
    Unsigned hash = counter_.next();
    hash = (hash ^ hash >> 8 ^ key_) * 0x88b5;
    hash = (hash ^ hash >> 7) * 0xdb2d;
    return as_signed(scale(hash, range) - all_lanes(range / 2));
  }

 private:
  static constexpr uint32_t kCounterStep = 0x9e37;

  Phases counter_;
  Unsigned key_;
};

}  // namespace

// A random walk (noise_walk.h). Its strides grow with the pitch, and unless the buzz filter is on
// it also gets an occasional kick.
template <size_t kSize>
void Oscillator::generate_noise(const Tone& tone, std::array<int16_t, kSize>& out) {
  const int32_t step = tone.step;
  const int32_t stride =
      std::clamp<int32_t>(step > 78 ? 8 * step + 1120 : 1752 - 60 * (79 - step), 0, UINT16_MAX);
  const int32_t kick = 2 * kSquarePeak * tone.level / kFullLevel;
  const auto kick_chance = static_cast<int16_t>(tone.filters.buzz ? 0 : (step + 500) / 3);
  const int32_t tilt = std::max<int32_t>(64, 48 + 2048 / std::max<int32_t>(64, tone.key + 16));
  const int32_t loudness = tone.level * 3 / 2 * tilt / 32;

  random_ = next_random(random_);
  using Walk = NoiseWalk<kSize>;
  Walk walk;
  NoiseSource kicks(random_, 0, Walk::kRun);
  Phases phases = Phases::in_runs(phase_, step, Walk::kRun);
  for (Signed& lanes : walk.kicks) {
    const Unsigned t = phases.next();
    lanes = kicks.centred(kick) & (as_signed((t + 101) * (t + 317) % 8192) < kick_chance);
  }
  NoiseSource strides(random_, kSize, Walk::kRun / 2);
  for (Signed& lanes : walk.strides) {
    lanes = strides.centred(stride);
  }
  noise_ = walk.walk_from(noise_, out);

  // The loudness has six bits of fraction. The loudest samples wrap round, as the console's do.
  for (size_t i = 0; i < Walk::kHeard; i += kLanes) {
    store(&out[i], amplify(load<Signed>(&out[i]) * 32, 8 * loudness));
  }
}

template <size_t kSize>
void Oscillator::generate_white_noise(const Tone& tone, std::array<int16_t, kSize>& out) {
  int32_t hold = std::max<int32_t>(1, 64 - tone.key);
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
  const bool in_unison = tone.filters.detune == 0 && tone.waveform != Waveform::kPhaser;
  if (in_unison && tone.level != 0) second_phase_ = phase_;
  generate(tone, out);
  phase_ += tone.step * kTickSamples;
  second_phase_ += second_step(tone) * kTickSamples;
}

void Oscillator::run_on(const Tone& tone, Overlap& out) const {
  Oscillator copy = *this;
  copy.random_ = ~random_;
  copy.generate(tone, out);
}

}  // namespace cw::machine::audio
