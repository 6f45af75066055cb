// Decides what each channel plays: channel allocation, and the flow and fades of the music.
//
// This is all of the sound chip that a cart can observe, the PCM queue aside. Every channel has two
// layers. A sound effect covers the channel's music, which keeps time underneath and is heard again
// when the effect ends.
#pragma once

#include <array>
#include <cstdint>

#include "runtime/machine/audio/audio.h"
#include "runtime/machine/audio/playback.h"
#include "runtime/machine/audio/tone.h"

namespace cw::machine::audio {

class Sequencer {
 public:
  struct Song {
    int32_t pattern = kIdle;
    int32_t patterns_played = kIdle;
    int32_t tick = kIdle;
    // The pattern lasts `length` ticks of the channel `leader`.
    int32_t length = 0;
    int32_t leader = 0;
    int32_t reserved_channels = 0;
    int32_t gain = 0;
    int32_t gain_per_tick = 0;
  };

  int32_t sfx(int32_t n, int32_t channel, int32_t offset, int32_t length);
  void music(int32_t pattern, int32_t fade_ms, int32_t reserved_channels);

  const Song& song() const { return song_; }
  const Playback& audible(int32_t channel) const;

  // What the channel sounds during the current tick.
  Tone tone(int32_t channel);
  void advance();

 private:
  struct Channel {
    Playback effect;
    Playback music;
  };

  int32_t choose_channel(int32_t n) const;
  void stop_everywhere(int32_t n, int32_t spared_channel);
  bool moves_this_tick(int32_t channel) const;

  void start_pattern(int32_t index);
  void stop_music();
  void advance_song();

  std::array<Channel, kChannelCount> channels_;
  Song song_;
  bool odd_tick_ = false;
};

}  // namespace cw::machine::audio
