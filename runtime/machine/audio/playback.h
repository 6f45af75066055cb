// A position in one sfx, and what is to be heard there.
#pragma once

#include <cstdint>

#include "runtime/machine/audio/audio.h"
#include "runtime/machine/audio/sound_data.h"
#include "runtime/machine/audio/tone.h"

namespace cw::machine::audio {

class Playback {
 public:
  Playback() = default;
  // Plays from note `offset`, for at most `length` notes if that is positive.
  Playback(int32_t sfx, int32_t offset, int32_t length);

  bool playing() const { return sfx_ != kIdle; }
  int32_t sfx() const { return sfx_; }
  int32_t note() const { return playing() ? tick_ / Sfx(sfx_).speed() : kIdle; }
  bool only_silence_left() const;

  void stop() { sfx_ = kIdle; }
  void release_loop() { released_ = true; }

  // These two need it to be playing. `tone` is what sounds during the current tick, and calling it
  // changes nothing that a cart can see.
  Tone tone();
  void advance();

 private:
  void cue_instrument(Note note);

  int32_t sfx_ = kIdle;
  int32_t tick_ = 0;
  int32_t notes_left_ = 0;
  bool released_ = false;

  // An sfx that serves as an instrument keeps its own time, across the notes that use it.
  int32_t instrument_tick_ = 0;
  int32_t cued_tick_ = -1;
  Note cued_note_;
};

}  // namespace cw::machine::audio
