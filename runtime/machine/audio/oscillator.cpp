#include "runtime/machine/audio/oscillator.h"

#include <algorithm>

#include "runtime/machine/audio/noise_walk.h"
#include "runtime/machine/audio/waveforms.h"

namespace cw::machine::audio {
namespace {

// The phases of one vector of samples after another.
template <typename Vector>
class Phases {
 public:
  // The samples are in a row.
  [[gnu::always_inline]] Phases(uint32_t first, uint32_t step)
      : lanes_(all_lanes<Vector>(first) + all_lanes<Vector>(step) * load_lanes<Vector>(kNumbers)),
        stride_(all_lanes<Vector>(step * kLanesIn<Vector>)) {}

  // Each of `kLanes` lanes steps through its own run of `run` consecutive samples. A long vector
  // takes two steps at once.
  [[gnu::always_inline]] Phases(uint32_t first, uint32_t step, uint16_t run)
      : stride_(all_lanes<Vector>(step * (kLanesIn<Vector> / kLanes))) {
    const auto numbers = load_lanes<Vector>(kNumbers);
    const Vector samples = numbers % uint16_t{kLanes} * run + numbers / uint16_t{kLanes};
    lanes_ = all_lanes<Vector>(first) + all_lanes<Vector>(step) * samples;
  }

  [[gnu::always_inline]] Vector next() {
    const Vector now = lanes_;
    lanes_ += stride_;
    return now;
  }

 private:
  static constexpr uint16_t kNumbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

  Vector lanes_;
  Vector stride_;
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

template <typename Vector>
[[gnu::always_inline]] inline Vector amplify(Vector samples, uint32_t gain) {
  if (kLanesIn<Vector> == 1) {
    return as_signed(all_lanes<Vector>(samples[0] * static_cast<int32_t>(gain) >> kGainBits));
  }
  // The gain in 65536ths is split into a whole part and a fraction between -1/2 and 1/2.
  const uint32_t factor = gain << (16 - kGainBits);
  const auto whole_part = as_unsigned(samples) * all_lanes<Vector>((factor + 0x8000) >> 16);
  return as_signed(whole_part + as_unsigned(scale(samples, static_cast<int16_t>(factor))));
}

struct Wavetable {
  template <typename Vector>
  [[gnu::always_inline]] SignedLike<Vector> at(Vector t) const {
    constexpr uint16_t kSpacing = kCycle / Sfx::kWavetableSize;
    SignedLike<Vector> from = {};
    SignedLike<Vector> to = {};
    for (int32_t lane = 0; lane < kLanesIn<Vector>; ++lane) {
      from[lane] = static_cast<int16_t>(sfx.wavetable_sample(t[lane] / kSpacing));
      to[lane] = static_cast<int16_t>(sfx.wavetable_sample(t[lane] / kSpacing + 1));
    }
    return from * 128 + (to - from) * as_signed(t % kSpacing / uint16_t{kSpacing / 128});
  }

  Sfx sfx;
};

// Fills `kSize` samples with a pitched waveform.
template <typename Vector, size_t kSize>
class Sounder {
 public:
  Sounder(const Voices& voices, int16_t* out) : voices_(voices), out_(out) {}

  [[gnu::always_inline]] void sound_plain(Waveform waveform) const {
    switch (waveform) {
      case Waveform::kTiltedSaw:
        return sound(TiltedSaw<57344>());
      case Waveform::kSaw:
        return sound(Saw());
      case Waveform::kSquare:
        return sound(Square<32768>());
      case Waveform::kPulse:
        return sound(Square<45056>());
      case Waveform::kOrgan:
        return sound(Organ());
      default:
        return sound(Triangle());
    }
  }

  [[gnu::always_inline]] void sound_buzzing(Waveform waveform) {
    switch (waveform) {
      case Waveform::kTiltedSaw:
        return sound(TiltedSaw<61440>());
      case Waveform::kSaw:
        voices_.second_phase /= 2;
        voices_.second_step /= 2;
        return sound_pair(BuzzingSaw(), BuzzingSawUndertone());
      case Waveform::kSquare:
        return sound(Square<38912>());
      case Waveform::kPulse:
        return sound(Square<51200>());
      case Waveform::kOrgan:
        return sound_pair(Organ(), Square<32768, 3071>());
      default:
        return sound(BuzzingTriangle());
    }
  }

  // Most notes have their two voices in unison, and then the waveform is computed only once.
  [[gnu::always_inline]] void sound(auto shape) const {
    if (voices_.phase != voices_.second_phase || voices_.step != voices_.second_step) {
      return sound_pair(shape, shape);
    }
    Phases<Vector> t(voices_.phase, voices_.step);
    for (size_t i = 0; i < kSize; i += kLanesIn<Vector>) {
      const SignedLike<Vector> voice = shape.at(t.next());
      store_lanes(out_ + i, amplify(voice + (voice >> 1), voices_.gain));
    }
  }

 private:
  [[gnu::always_inline]] void sound_pair(auto first, auto second) const {
    Phases<Vector> t(voices_.phase, voices_.step);
    Phases<Vector> u(voices_.second_phase, voices_.second_step);
    for (size_t i = 0; i < kSize; i += kLanesIn<Vector>) {
      store_lanes(out_ + i, amplify(first.at(t.next()) + (second.at(u.next()) >> 1), voices_.gain));
    }
  }

  Voices voices_;
  int16_t* out_;
};

bool is_triangular(const Tone& tone) {
  return tone.waveform == Waveform::kTriangle || tone.waveform == Waveform::kPhaser;
}

bool is_in_unison(const Tone& tone) {
  return tone.filters.detune == 0 && tone.waveform != Waveform::kPhaser;
}

uint32_t second_step(const Tone& tone) {
  if (is_in_unison(tone)) return tone.step;
  // In 256ths of the first voice's step, by level of detune.
  static constexpr std::array<uint32_t, 3> kTriangleRatios = {256, 193, 384};
  static constexpr std::array<uint32_t, 3> kPhaserRatios = {254, 250, 508};
  static constexpr std::array<uint32_t, 3> kOtherRatios = {256, 255, 255};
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
template <typename Vector>
class NoiseSource {
 public:
  // Gives the values from the `first` on, with a run of them in each lane.
  [[gnu::always_inline]] NoiseSource(uint32_t seed, uint32_t first, uint16_t run)
      : counter_((seed >> 16) + first * kCounterStep, kCounterStep, run),
        key_(all_lanes<Vector>(seed >> 4)) {}

  [[gnu::always_inline]] SignedLike<Vector> centred(uint32_t range) {
    Vector hash = counter_.next();
    hash = (hash ^ hash >> 8 ^ key_) * 0x88b5;
    hash = (hash ^ hash >> 7) * 0xdb2d;
    return as_signed(scale(hash, range) - all_lanes<Vector>(range / 2));
  }

 private:
  static constexpr uint32_t kCounterStep = 0x9e37;

  Phases<Vector> counter_;
  Vector key_;
};

}  // namespace

// A random walk (noise_walk.h). Its strides grow with the pitch, and unless the buzz filter is on
// it also gets an occasional kick.
template <size_t kSize>
struct Oscillator::Noise {
  using Walk = NoiseWalk<kSize>;

  template <typename Vector>
  [[gnu::always_inline]] static void run(Oscillator* self, const Tone* tone,
                                         std::array<int16_t, kSize>* out) {
    self->random_ = next_random(self->random_);
    Walk walk;
    choose_steps<Vector>(*self, *tone, walk);
    self->noise_ = walk.walk_from(self->noise_, *out);

    // The loudness has six bits of fraction. The loudest samples wrap round, as the console's do.
    const int32_t tilt = std::max<int32_t>(64, 48 + 2048 / std::max<int32_t>(64, tone->key + 16));
    const int32_t loudness = tone->level * 3 / 2 * tilt / 32;
    // The walk has just stored short vectors, and a load of two at once would stall.
    for (size_t i = 0; i < Walk::kHeard; i += kLanes) {
      int16_t* const samples = &(*out)[i];
      store_lanes(samples, amplify(load_lanes<Signed>(samples) * 32, 8 * loudness));
    }
  }

  template <typename Vector>
  [[gnu::always_inline]] static void choose_steps(const Oscillator& self, const Tone& tone,
                                                  Walk& walk) {
    constexpr size_t kStepsAtOnce = kLanesIn<Vector> / kLanes;
    const int32_t step = tone.step;
    const int32_t stride =
        std::clamp<int32_t>(step > 78 ? 8 * step + 1120 : 1752 - 60 * (79 - step), 0, UINT16_MAX);
    const int32_t kick = 2 * kSquarePeak * tone.level / kFullLevel;
    const auto kick_chance = static_cast<int16_t>(tone.filters.buzz ? 0 : (step + 500) / 3);
    NoiseSource<Vector> kicks(self.random_, 0, Walk::kRun);
    Phases<Vector> phases(self.phase_, step, Walk::kRun);
    for (size_t i = 0; i < walk.kicks.size(); i += kStepsAtOnce) {
      const Vector t = phases.next();
      const auto is_kicked = as_signed((t + 101) * (t + 317) % 8192) < kick_chance;
      store_lanes(&walk.kicks[i], kicks.centred(kick) & is_kicked);
    }
    NoiseSource<Vector> strides(self.random_, kSize, Walk::kRun / 2);
    for (size_t i = 0; i < walk.strides.size(); i += kStepsAtOnce) {
      store_lanes(&walk.strides[i], strides.centred(stride));
    }
  }
};

template <size_t kSize>
struct Oscillator::Pitched {
  template <typename Vector>
  [[gnu::always_inline]] static void run(const Oscillator* self, const Tone* tone, int16_t* out) {
    const uint32_t overtone = tone->filters.detune == 2 && !is_triangular(*tone) ? 2 : 1;
    Sounder<Vector, kSize> sounder({.phase = self->phase_,
                                    .step = tone->step,
                                    .second_phase = self->second_phase_ * overtone,
                                    .second_step = second_step(*tone) * overtone,
                                    .gain = gain(*tone)},
                                   out);
    if (tone->waveform == Waveform::kWavetable) {
      sounder.sound(Wavetable{Sfx(tone->wavetable)});
    } else if (tone->filters.buzz) {
      sounder.sound_buzzing(tone->waveform);
    } else {
      sounder.sound_plain(tone->waveform);
    }
  }
};

template <size_t kSize>
[[gnu::noinline]] void Oscillator::generate_white_noise(const Tone& tone,
                                                        std::array<int16_t, kSize>& out) {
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
  if (tone.waveform != Waveform::kNoise) {
    with_most_lanes<Pitched<kSize>>(this, &tone, out.data());
  } else if (tone.filters.noiz) {
    generate_white_noise(tone, out);
  } else {
    with_most_lanes<Noise<kSize>>(this, &tone, &out);
  }
}

void Oscillator::play(const Tone& tone, Block& out) {
  // Voices in unison must not cancel each other because an earlier note was detuned.
  if (is_in_unison(tone) && tone.level != 0) second_phase_ = phase_;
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
