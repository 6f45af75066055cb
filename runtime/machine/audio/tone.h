// What one channel sounds for one tick: a note with its effect and instrument worked out.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <type_traits>

#include "runtime/machine/audio/sound_data.h"

namespace cw::machine::audio {

enum class Waveform : uint8_t {
  kTriangle,
  kTiltedSaw,
  kSaw,
  kSquare,
  kPulse,
  kOrgan,
  kNoise,
  kPhaser,
  kWavetable,
};

inline constexpr int32_t kLevelPerVolume = 256;
inline constexpr int32_t kFullLevel = kMaxVolume * kLevelPerVolume;

// It is small enough to be passed in registers.
struct Tone {
  Waveform waveform = Waveform::kTriangle;
  // The sfx that holds the samples of Waveform::kWavetable.
  uint8_t wavetable = 0;
  int16_t key = 0;
  // How far a 16-bit phase moves each sample.
  uint16_t step = 0;
  // From 0, which is silence, to kFullLevel.
  uint16_t level = 0;
  Filters filters = {};

  bool operator==(const Tone& other) const {
    using Words = std::array<uint64_t, 2>;
    const auto ours = std::bit_cast<Words>(*this);
    const auto theirs = std::bit_cast<Words>(other);
    return ours[0] == theirs[0] && ours[1] == theirs[1];
  }
};

static_assert(std::has_unique_object_representations_v<Tone>);

// The tone all through a note that has no effect, on a built-in waveform.
Tone steady_tone(const Note& note, const Filters& filters);

// The tone at `tick` ticks into `sfx`, for a note on a built-in waveform or a wavetable.
Tone tone_at(const Sfx& sfx, int32_t tick);

// The same for a note that transposes and scales another sfx, which has a clock of its own.
Tone tone_through_instrument(const Sfx& sfx, int32_t tick, const Sfx& instrument,
                             int32_t instrument_tick);

}  // namespace cw::machine::audio
