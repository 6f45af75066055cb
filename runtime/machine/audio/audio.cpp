#include "runtime/machine/audio/audio.h"

#include <algorithm>
#include <array>
#include <memory>

#include "runtime/machine/audio/mixer.h"
#include "runtime/machine/state.h"

namespace cw::machine::audio {
namespace {

Chip& chip = state.sound;
Sequencer& sequencer = chip.sequencer;

bool paused() { return ram[kPauseAddress] == kPaused; }

void play_tick() {
  std::array<const Block*, kChannelCount> channels = {};
  for (int32_t i = 0; i < kChannelCount; ++i) {
    channels[i] = chip.voices[i].play(sequencer.tone(i), i);
  }
  chip.tick_is_audible = mix(channels, chip.tick_samples);
  sequencer.advance();
  chip.samples_left = kTickSamples;
}

}  // namespace

void reset() {
  chip.pcm.clear();
  std::construct_at(&chip);
}

int32_t sfx(int32_t n, int32_t channel, int32_t offset, int32_t length) {
  return sequencer.sfx(n, channel, offset, length);
}

void music(int32_t pattern, int32_t fade_ms, int32_t reserved_channels) {
  sequencer.music(pattern, fade_ms, reserved_channels);
}

int32_t playing_sfx(int32_t channel) { return sequencer.audible(channel).sfx(); }
int32_t playing_note(int32_t channel) { return sequencer.audible(channel).note(); }
int32_t music_pattern() { return sequencer.song().pattern; }
int32_t music_patterns_played() { return sequencer.song().patterns_played; }
int32_t music_ticks() { return sequencer.song().tick; }
bool music_playing() { return music_pattern() != kIdle; }

bool queue_pcm(std::span<const Byte> samples) { return chip.pcm.push(samples); }
int32_t queued_pcm() { return chip.pcm.size(); }

void render(std::span<int16_t> out) {
  if (paused()) return std::fill(out.begin(), out.end(), 0);
  for (std::span<int16_t> rest = out; !rest.empty();) {
    if (chip.samples_left == 0) play_tick();
    const auto count = static_cast<int32_t>(std::min<size_t>(rest.size(), chip.samples_left));
    if (chip.tick_is_audible) {
      std::copy_n(&chip.tick_samples[kTickSamples - chip.samples_left], count, rest.begin());
    } else {
      std::fill_n(rest.begin(), count, 0);
    }
    chip.samples_left -= count;
    rest = rest.subspan(count);
  }
  chip.pcm.add_to(out);
}

void skip(int32_t samples) {
  if (paused()) return;
  for (chip.samples_left -= samples; chip.samples_left < 0; chip.samples_left += kTickSamples) {
    sequencer.advance();
    chip.tick_is_audible = false;
  }
  chip.pcm.skip(samples);
}

}  // namespace cw::machine::audio
