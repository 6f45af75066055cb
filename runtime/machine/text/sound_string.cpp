#include "runtime/machine/text/sound_string.h"

#include <algorithm>
#include <array>

#include "runtime/machine/audio/audio.h"
#include "runtime/machine/audio/sound_data.h"
#include "runtime/machine/text/font.h"

namespace cw::machine::text {
namespace {

using audio::Sfx;

constexpr int32_t kFirstScratchSfx = 60;
constexpr int32_t kDefaultSpeed = 16;
constexpr int32_t kFirstOctave = 3;
constexpr int32_t kLastOctave = 5;
constexpr audio::Note kFirstNote = {.instrument = 5, .volume = 5};
constexpr audio::Note kBeep = {.key = 46, .volume = 5};

// Of the notes a to g.
constexpr std::array<int32_t, 7> kSemitones = {9, 11, 0, 2, 4, 5, 7};

bool at_end(const Reader& reader) {
  return reader.peek() == ' ' || reader.peek() < kFirstPrintable;
}

bool at_digit(const Reader& reader, int32_t highest = 9) {
  return reader.peek() >= '0' && reader.peek() <= '0' + highest;
}

bool is_playing(int32_t sfx) {
  for (int32_t channel = 0; channel < audio::kChannelCount; ++channel) {
    if (audio::playing_sfx(channel) == sfx) return true;
  }
  return false;
}

int32_t scratch_sfx() {
  int32_t sfx = audio::kSfxCount - 1;
  while (sfx > kFirstScratchSfx && is_playing(sfx)) {
    --sfx;
  }
  return sfx;
}

int32_t read_sfx_number(Reader& reader) {
  const int32_t first = reader.parameter();
  const int32_t number = at_digit(reader) ? first * 10 + reader.parameter() : first;
  return std::min(number, audio::kSfxCount - 1);
}

void read_header(Reader& reader, Sfx& sfx) {
  while (true) {
    if (reader.accept('s')) {
      sfx.set(Sfx::kSpeed, reader.parameter());
    } else if (reader.accept('z')) {
      sfx.set(Sfx::kFilters, reader.parameter());
    } else if (reader.accept('l')) {
      sfx.set(Sfx::kLoopStart, reader.parameter());
      sfx.set(Sfx::kLoopEnd, reader.parameter());
    } else {
      return;
    }
  }
}

int32_t read_key(Reader& reader, uint8_t letter, int32_t& octave) {
  int32_t semitone = kSemitones[letter - 'a'];
  if (reader.accept('#')) {
    ++semitone;
  } else if (reader.accept('-')) {
    --semitone;
  }
  if (at_digit(reader, kLastOctave)) octave = reader.parameter();
  return std::clamp<int32_t>(octave * 12 + semitone, 0, audio::kMaxKey);
}

void change_attribute(Reader& reader, uint8_t command, audio::Note& note, int32_t& octave) {
  switch (command) {
    case 'i': {
      const int32_t instrument = reader.parameter();
      note.instrument = instrument & 7;
      note.custom = (instrument & 8) != 0;
      break;
    }
    case 'v':
      note.volume = std::min(reader.parameter(), audio::kMaxVolume);
      break;
    case 'x':
      note.effect = static_cast<audio::Effect>(reader.parameter() & 7);
      break;
    case '<':
      note.volume = std::max<int32_t>(note.volume - 1, 0);
      break;
    case '>':
      note.volume = std::min(note.volume + 1, audio::kMaxVolume);
      break;
    case '[':
      octave = std::max<int32_t>(octave - 1, 0);
      break;
    case ']':
      octave = std::min(octave + 1, kLastOctave);
      break;
    default:
      break;
  }
}

void compose(Reader& reader, Sfx sfx) {
  sfx.clear();
  sfx.set(Sfx::kSpeed, kDefaultSpeed);
  if (at_end(reader)) return sfx.set_note(0, kBeep);
  read_header(reader, sfx);

  audio::Note note = kFirstNote;
  int32_t octave = kFirstOctave;
  for (int32_t position = 0; position < audio::kNoteCount && !at_end(reader);) {
    const uint8_t item = reader.next();
    if (item >= 'a' && item <= 'g') {
      note.key = read_key(reader, item, octave);
      sfx.set_note(position++, note);
    } else if (item == '.') {
      ++position;
    } else {
      change_attribute(reader, item, note, octave);
    }
  }
}

}  // namespace

void play_sound_string(Reader& reader) {
  const bool numbered = at_digit(reader);
  const int32_t sfx = numbered ? read_sfx_number(reader) : scratch_sfx();
  if (!numbered || !at_end(reader)) compose(reader, Sfx(sfx));
  reader.accept(' ');
  audio::sfx(sfx);
}

}  // namespace cw::machine::text
