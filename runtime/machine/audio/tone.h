// What one channel sounds for one tick: a note with its effect and instrument worked out.
#pragma once

#include <cstdint>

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

struct Tone {
  Waveform waveform = Waveform::kTriangle;
  // The sfx that holds the samples of Waveform::kWavetable.
  int32_t wavetable = 0;
  int32_t key = 0;
  // How far a 16-bit phase moves each sample.
  int32_t step = 0;
  // From 0, which is silence, to kFullLevel.
  int32_t level = 0;
  Filters filters = {};

  bool operator==(const Tone&) const = default;
};

// The tone at `tick` ticks into `sfx`, for a note on a built-in waveform or a wavetable.
Tone tone_at(const Sfx& sfx, int32_t tick);

// The same for a note that transposes and scales another sfx, which has a clock of its own.
Tone tone_through_instrument(const Sfx& sfx, int32_t tick, const Sfx& instrument,
                             int32_t instrument_tick);

}  // namespace cw::machine::audio
