#include "runtime/machine/audio/playback.h"

#include <algorithm>

namespace cw::machine::audio {
namespace {

int32_t next_tick(const Sfx& sfx, int32_t tick, bool may_loop) {
  const bool wraps = may_loop && sfx.loops() && tick + 1 >= sfx.loop_end() * sfx.speed();
  return wraps ? sfx.loop_start() * sfx.speed() : tick + 1;
}

// A note of volume 0 still sounds if it slides down from a louder one.
bool is_audible(const Sfx& sfx, int32_t position) {
  const Note note = sfx.note(position);
  const bool slides = note.effect == Effect::kSlide && position > 0;
  return note.volume != 0 || (slides && sfx.note(position - 1).volume != 0);
}

bool is_silent_from(const Sfx& sfx, int32_t tick, bool may_loop) {
  if (may_loop && sfx.loops()) return false;
  const int32_t end = std::min(sfx.length(), kNoteCount);
  for (int32_t position = tick / sfx.speed(); position < end; ++position) {
    if (is_audible(sfx, position)) return false;
  }
  return true;
}

bool has_run_out(const Sfx& sfx, int32_t tick, bool may_loop) {
  return !(may_loop && sfx.loops()) && tick >= sfx.length() * sfx.speed();
}

}  // namespace

Playback::Playback(int32_t sfx, int32_t offset, int32_t length)
    : sfx_(sfx),
      tick_(std::clamp<int32_t>(offset, 0, kNoteCount - 1) * Sfx(sfx).speed()),
      notes_left_(std::max<int32_t>(length, 0)) {}

bool Playback::only_silence_left() const { return is_silent_from(Sfx(sfx_), tick_, !released_); }

Tone Playback::tone() {
  const Sfx sfx(sfx_);
  const Note current = sfx.note(tick_ / sfx.speed());
  if (tick_ % sfx.speed() == 0 && tick_ != cued_tick_) cue_instrument(current);
  if (!current.custom && current.effect == Effect::kNone)
    return steady_tone(current, sfx.filters());
  if (!current.custom || Sfx(current.instrument).is_wavetable()) return tone_at(sfx, tick_);

  const Sfx instrument(current.instrument);
  if (has_run_out(instrument, instrument_tick_, true)) return {.filters = sfx.filters()};
  return tone_through_instrument(sfx, tick_, instrument, instrument_tick_);
}

void Playback::advance() {
  const Sfx sfx(sfx_);
  if (cued_note_.custom) {
    const Sfx instrument(cued_note_.instrument);
    if (!has_run_out(instrument, instrument_tick_, true)) {
      instrument_tick_ = next_tick(instrument, instrument_tick_, true);
    }
  }
  cued_tick_ = -1;
  tick_ = next_tick(sfx, tick_, !released_);
  const bool counts_a_note = notes_left_ > 0 && tick_ % sfx.speed() == 0;
  if (counts_a_note) --notes_left_;
  if ((counts_a_note && notes_left_ == 0) || has_run_out(sfx, tick_, !released_)) stop();
}

// Decides, as a note begins, whether its instrument starts again or carries on.
[[gnu::noinline]] void Playback::cue_instrument(Note note) {
  const bool other_instrument = !cued_note_.custom || cued_note_.instrument != note.instrument;
  const bool other_key = cued_note_.key != note.key && note.effect != Effect::kSlide;
  const auto restarts = [&] {
    return other_key || note.effect == Effect::kFadeIn ||
           is_silent_from(Sfx(note.instrument), instrument_tick_, true);
  };
  const bool reversed = note.effect == Effect::kDrop;
  if (other_instrument || restarts() != reversed) instrument_tick_ = 0;
  cued_note_ = note;
  cued_tick_ = tick_;
}

}  // namespace cw::machine::audio
