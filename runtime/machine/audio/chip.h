// What the sound chip remembers. Only audio.cpp looks inside.
#pragma once

#include <array>
#include <cstdint>

#include "runtime/machine/audio/pcm_queue.h"
#include "runtime/machine/audio/sequencer.h"
#include "runtime/machine/audio/voice.h"

namespace cw::machine::audio {

struct Chip {
  Sequencer sequencer;
  std::array<Voice, kChannelCount> voices;
  PcmQueue pcm;

  // A tick is computed whole when its first sample is due, and handed out as the host asks.
  alignas(16) Block tick_samples{};
  int32_t samples_left = 0;
  bool tick_is_audible = false;
};

}  // namespace cw::machine::audio
