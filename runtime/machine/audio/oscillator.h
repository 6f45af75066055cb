// Turns a tone into samples.
//
// Every pitched waveform is two voices, the second at half strength and perhaps detuned. The loop
// is chosen once a call, has a constant length and works in 16 bits, so that it suits vectors.
#pragma once

#include <array>
#include <cstdint>

#include "runtime/machine/audio/tone.h"

namespace cw::machine::audio {

// One tick of samples, rounded up to whole vectors. What lies past kTickSamples is never heard.
inline constexpr int32_t kBlockSamples = 192;
using Block = std::array<int16_t, kBlockSamples>;

// A tone runs on for this long into the next tick, fading out.
inline constexpr int32_t kOverlapSamples = 64;
using Overlap = std::array<int16_t, kOverlapSamples>;

class Oscillator {
 public:
  // Plays one tick.
  void play(const Tone& tone, Block& out);
  // What `tone` would sound like if it went on, without moving the oscillator.
  void run_on(const Tone& tone, Overlap& out) const;

  // After a rest. The second voice goes on from where it stopped.
  void reset_phase() { phase_ = 0; }

 private:
  // Work for `with_most_lanes`.
  template <size_t kSize>
  struct Pitched;
  template <size_t kSize>
  struct Noise;

  template <size_t kSize>
  void generate(const Tone& tone, std::array<int16_t, kSize>& out);
  template <size_t kSize>
  void generate_white_noise(const Tone& tone, std::array<int16_t, kSize>& out);

  uint32_t phase_ = 0;
  uint32_t second_phase_ = 0;

  uint32_t random_ = 1;
  int32_t noise_ = 0;
  // White noise holds each value for a while, or moves in a straight line to the next.
  int32_t next_noise_ = 0;
  int32_t held_for_ = 0;
};

}  // namespace cw::machine::audio
