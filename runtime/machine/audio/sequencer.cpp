#include "runtime/machine/audio/sequencer.h"

#include <algorithm>

namespace cw::machine::audio {
namespace {

constexpr int32_t kFadeBits = 24;
constexpr int32_t kFullGain = 1 << kFadeBits;

int32_t gain_per_tick(int32_t fade_ms) {
  const int64_t gain = int64_t{kFullGain} * kTickSamples * 1000 / (int64_t{fade_ms} * kSampleRate);
  return static_cast<int32_t>(std::clamp<int64_t>(gain, 1, kFullGain));
}

int32_t pattern_after(int32_t index) {
  if (Pattern(index).stops()) return kIdle;
  if (!Pattern(index).loops_back()) return index + 1;
  while (index > 0 && !Pattern(index).starts_loop()) {
    --index;
  }
  return index;
}

}  // namespace

int32_t Sequencer::sfx(int32_t n, int32_t channel, int32_t offset, int32_t length) {
  if (n < kReleaseLoop || n >= kSfxCount || channel >= kChannelCount) return kIdle;
  if (n < 0) {
    for (int32_t i = 0; i < kChannelCount; ++i) {
      if (channel >= 0 && channel != i) continue;
      if (n == kStop) {
        channels_[i] = {};
      } else {
        channels_[i].effect.release_loop();
      }
    }
    return kIdle;
  }

  if (channel == kStopEverywhere) stop_everywhere(n, kIdle);
  if (channel == kAnyChannel) channel = choose_channel(n);
  if (channel < 0) return kIdle;
  stop_everywhere(n, channel);
  channels_[channel].effect = Playback(n, offset, length);
  return channel;
}

void Sequencer::music(int32_t pattern, int32_t fade_ms, int32_t reserved_channels) {
  if (pattern >= kPatternCount) return;
  if (pattern < 0) {
    if (fade_ms > 0) {
      song_.gain_per_tick = -gain_per_tick(fade_ms);
    } else {
      stop_music();
    }
    return;
  }
  song_ = {.reserved_channels = reserved_channels,
           .gain = fade_ms > 0 ? 0 : kFullGain,
           .gain_per_tick = fade_ms > 0 ? gain_per_tick(fade_ms) : 0};
  start_pattern(pattern);
}

const Playback& Sequencer::audible(int32_t channel) const {
  const Channel& layers = channels_[channel];
  return layers.effect.playing() ? layers.effect : layers.music;
}

Tone Sequencer::tone(int32_t channel) {
  Channel& layers = channels_[channel];
  if (layers.effect.playing()) return layers.effect.tone();
  if (!layers.music.playing()) return {};
  Tone tone = layers.music.tone();
  tone.level = static_cast<uint16_t>(int64_t{tone.level} * song_.gain >> kFadeBits);
  return tone;
}

void Sequencer::advance() {
  for (int32_t i = 0; i < kChannelCount; ++i) {
    Channel& layers = channels_[i];
    if (!audible(i).playing() || !moves_this_tick(i)) continue;
    if (layers.music.playing()) layers.music.advance();
    if (layers.effect.playing()) layers.effect.advance();
    if (layers.effect.playing() && layers.effect.only_silence_left()) layers.effect.stop();
  }
  if (song_.pattern != kIdle) advance_song();
  odd_tick_ = !odd_tick_;
}

// A free channel if there is one, then one with music, then the one with the fastest effect.
int32_t Sequencer::choose_channel(int32_t n) const {
  int32_t with_music = kIdle;
  int32_t fastest = kIdle;
  const auto speed = [&](int32_t channel) { return Sfx(audible(channel).sfx()).speed(); };
  for (int32_t i = 0; i < kChannelCount; ++i) {
    if ((song_.reserved_channels >> i & 1) != 0) continue;
    if (!audible(i).playing() || audible(i).sfx() == n) return i;
    if (with_music == kIdle && !channels_[i].effect.playing()) with_music = i;
    if (fastest == kIdle || speed(i) <= speed(fastest)) fastest = i;
  }
  return with_music != kIdle ? with_music : fastest;
}

void Sequencer::stop_everywhere(int32_t n, int32_t spared_channel) {
  for (int32_t i = 0; i < kChannelCount; ++i) {
    if (i == spared_channel) continue;
    if (channels_[i].effect.sfx() == n) channels_[i].effect.stop();
    if (channels_[i].music.sfx() == n) channels_[i].music.stop();
  }
}

bool Sequencer::moves_this_tick(int32_t channel) const {
  return odd_tick_ || !low_bit(Switch::kRate, channel);
}

// The first sfx that does not loop sets the length. If all loop, the slowest does.
void Sequencer::start_pattern(int32_t index) {
  if (index == kIdle || index >= kPatternCount || Pattern(index).empty()) {
    stop_music();
    return;
  }
  song_.pattern = index;
  ++song_.patterns_played;
  song_.tick = 0;
  song_.length = 0;

  const Pattern pattern(index);
  bool length_is_final = false;
  for (int32_t i = 0; i < kChannelCount; ++i) {
    channels_[i].music = pattern.uses(i) ? Playback(pattern.sfx(i), 0, 0) : Playback();
    if (!pattern.uses(i) || length_is_final) continue;
    const Sfx sfx(pattern.sfx(i));
    const int32_t length = sfx.length() * sfx.speed();
    length_is_final = !sfx.loops();
    if (length_is_final || length > song_.length) {
      song_.length = length;
      song_.leader = i;
    }
  }
}

void Sequencer::stop_music() {
  song_ = {};
  for (Channel& layers : channels_) {
    layers.music.stop();
  }
}

void Sequencer::advance_song() {
  song_.gain = std::min(song_.gain + song_.gain_per_tick, kFullGain);
  if (song_.gain <= 0) {
    stop_music();
  } else if (moves_this_tick(song_.leader) && ++song_.tick >= song_.length) {
    start_pattern(pattern_after(song_.pattern));
  }
}

}  // namespace cw::machine::audio
