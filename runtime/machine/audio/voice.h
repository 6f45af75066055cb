// One channel's signal path: oscillator, reverb, cross-fade, distortion and low-pass.
//
// Each change of tone is cross-faded with the tone before it, so nothing clicks. A channel whose
// sound and echoes have died away costs nothing.
#pragma once

#include <array>
#include <cstdint>

#include "runtime/machine/audio/oscillator.h"
#include "runtime/machine/audio/tone.h"

namespace cw::machine::audio {

class Voice {
 public:
  // Plays one tick. Returns its samples, good until the next call, or null for silence.
  const Block* play(Tone wanted, int32_t channel);

 private:
  struct Play;  // Work for `with_most_lanes`.

  // The longest echo is from four ticks ago.
  static constexpr uint32_t kHistoryTicks = 5;
  static constexpr uint32_t kSilentTicksToRest = 8;

  const Block& ticks_ago(uint32_t count) const {
    return history_[(now_ + kHistoryTicks - count) % kHistoryTicks];
  }
  const Block* sound(Tone wanted, int32_t channel);
  template <size_t kSize>
  void add_echo(int32_t reverb, std::array<int16_t, kSize>& samples) const;
  void dampen(int32_t parts_kept, Block& samples) const;

  Oscillator oscillator_;
  Tone previous_;
  // Ticks left until the echoes count as having died away.
  uint32_t ringing_for_ = 0;
  uint32_t now_ = 0;
  alignas(16) std::array<Block, kHistoryTicks> history_ = {};
};

}  // namespace cw::machine::audio
