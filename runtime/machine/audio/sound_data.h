// Views of the sfx and music patterns in RAM. Nothing is cached: a poke changes a playing sound.
#pragma once

#include <algorithm>
#include <cstdint>

#include "runtime/machine/memory.h"

namespace cw::machine::audio {

inline constexpr int32_t kSfxCount = 64;
inline constexpr int32_t kPatternCount = 64;
inline constexpr int32_t kNoteCount = 32;
inline constexpr int32_t kMaxKey = 63;
inline constexpr int32_t kMaxVolume = 7;

// Pitch and volume change once a tick, and a note lasts as many ticks as its sfx's speed.
inline constexpr int32_t kTickSamples = 183;

enum class Effect : uint8_t {
  kNone,
  kSlide,
  kVibrato,
  kDrop,
  kFadeIn,
  kFadeOut,
  kFastArpeggio,
  kSlowArpeggio,
};

struct Note {
  int32_t key = 0;
  int32_t instrument = 0;
  int32_t volume = 0;
  Effect effect = Effect::kNone;
  // The instrument is one of sfx 0-7, not a built-in waveform.
  bool custom = false;

  static constexpr Note decode(int32_t bits) {
    return {.key = bits & 63,
            .instrument = bits >> 6 & 7,
            .volume = bits >> 9 & 7,
            .effect = static_cast<Effect>(bits >> 12 & 7),
            .custom = (bits >> 15 & 1) != 0};
  }

  constexpr int32_t encode() const {
    return key | instrument << 6 | volume << 9 | static_cast<int32_t>(effect) << 12 |
           (custom ? 1 << 15 : 0);
  }
};

// The last three have levels 0, 1 and 2.
struct Filters {
  bool noiz = false;
  bool buzz = false;
  uint16_t detune = 0;
  uint16_t reverb = 0;
  uint16_t dampen = 0;
};

class Sfx {
 public:
  static constexpr int32_t kSize = 68;
  static constexpr int32_t kWavetableSize = 64;

  // The bytes that follow the notes.
  enum Field : uint8_t { kFilters = 2 * kNoteCount, kSpeed, kLoopStart, kLoopEnd };

  explicit Sfx(int32_t index) : bytes_(&ram[region::kSfx + index * kSize]) {}

  // Positions past the last note are silent.
  Note note(int32_t position) const {
    if (position >= kNoteCount) return {};
    const int32_t offset = 2 * position;
    return Note::decode(bytes_[offset] | bytes_[offset + 1] << 8);
  }

  Filters filters() const {
    const uint32_t packed = bytes_[kFilters];
    // Most sounds have none. The lowest bit is the editor's.
    if (packed < 2) return {};
    const auto level = [packed](uint32_t unit) { return static_cast<uint16_t>(packed / unit % 3); };
    return {.noiz = (packed & 2) != 0,
            .buzz = (packed & 4) != 0,
            .detune = level(8),
            .reverb = level(24),
            .dampen = level(72)};
  }

  int32_t speed() const { return std::max<int32_t>(bytes_[kSpeed], 1); }
  int32_t loop_start() const { return bytes_[kLoopStart]; }
  int32_t loop_end() const { return bytes_[kLoopEnd]; }
  bool loops() const { return loop_end() > loop_start(); }

  // In notes. A loop start with no loop end is a length.
  int32_t length() const { return loop_end() == 0 && loop_start() > 0 ? loop_start() : kNoteCount; }

  // Used as an instrument, an sfx may hold one cycle of signed samples in place of its notes.
  bool is_wavetable() const { return (bytes_[kLoopStart] & 0x80) != 0; }
  bool is_bass_wavetable() const { return (bytes_[kSpeed] & 1) != 0; }
  int32_t wavetable_sample(int32_t position) const {
    return static_cast<int8_t>(bytes_[position % kWavetableSize]);
  }

  void clear() { std::fill_n(bytes_, kSize, Byte{0}); }
  void set(Field field, int32_t value) { bytes_[field] = static_cast<Byte>(value); }
  void set_note(int32_t position, const Note& note) {
    const int32_t offset = 2 * position;
    bytes_[offset] = static_cast<Byte>(note.encode());
    bytes_[offset + 1] = static_cast<Byte>(note.encode() >> 8);
  }

 private:
  Byte* bytes_;
};

class Pattern {
 public:
  static constexpr int32_t kSize = 4;
  static constexpr int32_t kUnused = 0x40;
  static constexpr int32_t kFlag = 0x80;

  explicit Pattern(int32_t index) : bytes_(&ram[region::kMusic + index * kSize]) {}

  bool uses(int32_t channel) const { return (bytes_[channel] & kUnused) == 0; }
  int32_t sfx(int32_t channel) const { return bytes_[channel] % kSfxCount; }
  bool empty() const { return !uses(0) && !uses(1) && !uses(2) && !uses(3); }

  bool starts_loop() const { return (bytes_[0] & kFlag) != 0; }
  bool loops_back() const { return (bytes_[1] & kFlag) != 0; }
  bool stops() const { return (bytes_[2] & kFlag) != 0; }

 private:
  const Byte* bytes_;
};

// Four registers in which each channel has a low and a high bit.
enum class Switch : uint16_t {
  kRate = reg::kAudioRate,
  kReverb = reg::kAudioReverb,
  kDistortion = reg::kAudioDistortion,
  kDampen = reg::kAudioLowPass,
};

inline bool low_bit(Switch which, int32_t channel) {
  return (ram[static_cast<int32_t>(which)] >> channel & 1) != 0;
}

inline bool high_bit(Switch which, int32_t channel) { return low_bit(which, channel + 4); }

}  // namespace cw::machine::audio
