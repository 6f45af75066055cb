#include "runtime/machine/audio/tone.h"

#include <algorithm>
#include <array>

#include "runtime/machine/audio/audio.h"

namespace cw::machine::audio {
namespace {

// Pitches are in semitones, with a 16-bit fraction.
constexpr int32_t kSemitone = 1 << 16;
constexpr int32_t kOctave = 12 * kSemitone;
// The pitch that plays an instrument untransposed, and that a first note slides from.
constexpr int32_t kMiddlePitch = 24 * kSemitone;

// The console's own tuning of one octave, in hertz. Its B is flat.
constexpr std::array<int32_t, 13> kTuning = {523, 554, 587, 622, 659, 698, 740,
                                             784, 831, 880, 932, 984, 1046};
constexpr int32_t kTunedOctave = 3;
constexpr int32_t kMinStep = 8;
constexpr int32_t kMaxStep = 32768;
constexpr int32_t kInstrumentDropSteps = 256;

// In 128ths of the frequency, each entry held for two ticks.
constexpr std::array<int32_t, 8> kVibrato = {0, 1, 2, 1, 0, -1, -2, -1};

// A note at one tick, with its effect applied as far as it can be before the pitch is final.
struct Moment {
  Note note;
  int32_t pitch = 0;
  int32_t level = 0;
  int32_t vibrato = 0;
  int32_t speed = 1;
  int32_t ticks_left = 1;
};

int32_t arpeggio_pitch(const Sfx& sfx, int32_t tick, int32_t ticks_per_key) {
  if (sfx.speed() <= 8) ticks_per_key /= 2;
  const int32_t group = tick / sfx.speed() & ~3;
  return sfx.note(group + tick / ticks_per_key % 4).key * kSemitone;
}

Moment moment_at(const Sfx& sfx, int32_t tick) {
  const int32_t speed = sfx.speed();
  const int32_t position = tick / speed;
  const int32_t elapsed = tick % speed;
  const Note note = sfx.note(position);
  Moment moment = {.note = note,
                   .pitch = note.key * kSemitone,
                   .level = note.volume * kLevelPerVolume,
                   .speed = speed,
                   .ticks_left = speed - elapsed};
  const auto blend = [&](int32_t from, int32_t to) {
    return (from * moment.ticks_left + to * elapsed) / speed;
  };

  switch (note.effect) {
    case Effect::kSlide:
      if (position == 0) {
        moment.pitch = blend(kMiddlePitch, moment.pitch);
      } else {
        const Note previous = sfx.note(position - 1);
        moment.pitch = blend(previous.key * kSemitone, moment.pitch);
        moment.level = blend(previous.volume * kLevelPerVolume, moment.level);
      }
      break;
    case Effect::kVibrato:
      moment.vibrato = kVibrato[tick / 2 % kVibrato.size()];
      break;
    case Effect::kFadeIn:
      moment.level = blend(0, moment.level);
      break;
    case Effect::kFadeOut:
      moment.level = blend(moment.level, 0);
      break;
    case Effect::kFastArpeggio:
      moment.pitch = arpeggio_pitch(sfx, tick, 4);
      break;
    case Effect::kSlowArpeggio:
      moment.pitch = arpeggio_pitch(sfx, tick, 8);
      break;
    case Effect::kNone:
    case Effect::kDrop:
      break;
  }
  return moment;
}

constexpr int32_t step_between_keys(int32_t pitch) {
  // An instrument can take the pitch below key 0, so count octaves from further down.
  constexpr int32_t kOctavesBelowZero = 4;
  const int32_t height = pitch + kOctavesBelowZero * kOctave;
  const int32_t degree = height % kOctave / kSemitone;
  const int32_t fraction = height % kSemitone;
  const int32_t step =
      (kTuning[degree] * (kSemitone - fraction) + kTuning[degree + 1] * fraction) / kSampleRate;
  const int32_t octaves_up = height / kOctave - kOctavesBelowZero - kTunedOctave;
  return std::clamp(octaves_up >= 0 ? step << octaves_up : step >> -octaves_up, kMinStep, kMaxStep);
}

constexpr auto kKeySteps = [] {
  std::array<uint16_t, kMaxKey + 1> steps{};
  for (int32_t key = 0; key <= kMaxKey; ++key) {
    steps[key] = static_cast<uint16_t>(step_between_keys(key * kSemitone));
  }
  return steps;
}();

int32_t step_for_pitch(int32_t pitch) {
  const bool is_key = (pitch & ~(kMaxKey * kSemitone)) == 0;
  return is_key ? kKeySteps[pitch / kSemitone] : step_between_keys(pitch);
}

Tone tone_of(const Moment& moment, const Filters& filters) {
  Tone tone = {.filters = filters};
  if (moment.level == 0) return tone;

  int32_t pitch = moment.pitch;
  const Sfx instrument(moment.note.instrument);
  if (moment.note.custom && instrument.is_wavetable()) {
    tone.waveform = Waveform::kWavetable;
    tone.wavetable = moment.note.instrument;
    if (instrument.is_bass_wavetable()) pitch -= kOctave;
  } else {
    tone.waveform = static_cast<Waveform>(moment.note.instrument);
  }
  tone.key = pitch >> 16;
  tone.level = moment.level;
  tone.step = step_for_pitch(pitch) * (128 + moment.vibrato) / 128;
  if (moment.note.effect == Effect::kDrop) tone.step = tone.step * moment.ticks_left / moment.speed;
  return tone;
}

Filters stronger(const Filters& a, const Filters& b) {
  return {.noiz = a.noiz || b.noiz,
          .buzz = a.buzz || b.buzz,
          .detune = std::max(a.detune, b.detune),
          .reverb = std::max(a.reverb, b.reverb),
          .dampen = std::max(a.dampen, b.dampen)};
}

}  // namespace

Tone steady_tone(const Note& note, const Filters& filters) {
  if (note.volume == 0) return {.filters = filters};
  return {.waveform = static_cast<Waveform>(note.instrument),
          .key = static_cast<int16_t>(note.key),
          .step = kKeySteps[note.key],
          .level = static_cast<uint16_t>(note.volume * kLevelPerVolume),
          .filters = filters};
}

Tone tone_at(const Sfx& sfx, int32_t tick) { return tone_of(moment_at(sfx, tick), sfx.filters()); }

Tone tone_through_instrument(const Sfx& sfx, int32_t tick, const Sfx& instrument,
                             int32_t instrument_tick) {
  const Moment outer = moment_at(sfx, tick);
  Moment inner = moment_at(instrument, instrument_tick);
  inner.pitch += outer.pitch - kMiddlePitch;
  inner.level = inner.level * outer.level / kFullLevel;
  // The console rounds an instrument's drop more coarsely than a note's own.
  inner.ticks_left = inner.ticks_left * kInstrumentDropSteps / inner.speed;
  inner.speed = kInstrumentDropSteps;
  if (outer.note.effect == Effect::kVibrato) {
    inner.vibrato = inner.note.effect == Effect::kVibrato ? 2 * outer.vibrato : outer.vibrato;
  }
  return tone_of(inner, stronger(sfx.filters(), instrument.filters()));
}

}  // namespace cw::machine::audio
