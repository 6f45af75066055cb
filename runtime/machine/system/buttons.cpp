#include "runtime/machine/system/buttons.h"

#include "runtime/machine/ram.h"
#include "runtime/machine/registers.h"

namespace cw::machine {
namespace {

constexpr uint32_t kAllButtons = (1 << kButtonCount) - 1;

// In thirtieths of a second.
constexpr uint32_t kDefaultRepeatDelay = 15;
constexpr uint32_t kDefaultRepeatInterval = 4;
constexpr uint32_t kNeverRepeat = 255;

uint32_t register_or(int32_t address, uint32_t fallback) {
  return ram[address] == 0 ? fallback : uint32_t{ram[address]};
}

bool repeats(uint32_t polls_held, int32_t ticks) {
  const uint32_t delay = register_or(reg::kRepeatDelay, kDefaultRepeatDelay);
  const uint32_t interval = register_or(reg::kRepeatInterval, kDefaultRepeatInterval);
  const uint32_t scale = ticks == 1 ? 2 : 1;
  if (delay == kNeverRepeat || polls_held <= delay * scale) return false;
  return (polls_held - 1 - delay * scale) % (interval * scale) == 0;
}

}  // namespace

void Buttons::set(int32_t player, uint32_t down) { update(sources_[player], down); }

void Buttons::set_from_mouse(uint32_t down) { update(sources_[kMouse], down); }

void Buttons::update(Source& source, uint32_t down) {
  source.ignored &= down;
  down &= kAllButtons & ~source.ignored;
  const uint32_t tapped = down & ~source.down;
  source.down = down;
  source.tapped |= tapped;
  taps_ |= tapped;
}

void Buttons::poll(int32_t ticks) {
  const auto take_taps_of = [this](Source& source) {
    pause_polled_ |= (source.tapped & kButtonPause) != 0;
    source.tapped = 0;
  };
  const Source& mouse = sources_[kMouse];
  poll_player(0, sources_[0].down | mouse.down, sources_[0].tapped | mouse.tapped, ticks);
  take_taps_of(sources_[0]);
  take_taps_of(sources_[kMouse]);
  for (int32_t player = 1; player < kPlayerCount; ++player) {
    Source& source = sources_[player];
    if ((source.down | source.tapped | held_[player]) == 0) [[likely]] {
      ram[reg::kButtons + player] = 0;
    } else {
      poll_player(player, source.down, source.tapped, ticks);
      take_taps_of(source);
    }
  }
  presses_read_ = false;
}

void Buttons::poll_if_read(int32_t ticks) {
  if (presses_read_) poll(ticks);
}

void Buttons::poll_player(int32_t player, uint32_t down, uint32_t tapped, int32_t ticks) {
  const bool was_idle = held_[player] == 0;
  held_[player] = down | tapped;
  pressed_[player] = 0;
  ram[reg::kButtons + player] = held_[player] & ~kButtonPause;
  if (was_idle && held_[player] == 0) return;

  for (int32_t button = 0; button < kButtonCount; ++button) {
    const uint32_t bit = 1U << button;
    uint32_t& polls = polls_held_[player][button];
    if ((down & bit) == 0 || (tapped & bit) != 0) polls = 0;
    if ((held_[player] & bit) == 0) continue;
    ++polls;
    if (polls == 1 || repeats(polls, ticks)) pressed_[player] |= bit;
  }
}

uint32_t Buttons::down_now() const {
  uint32_t down = 0;
  for (const Source& source : sources_) {
    down |= source.down;
  }
  return down;
}

uint32_t Buttons::take_taps() {
  const uint32_t taps = taps_;
  taps_ = 0;
  return taps;
}

bool Buttons::take_polled_pause() {
  const bool polled = pause_polled_;
  pause_polled_ = false;
  return polled;
}

void Buttons::ignore_until_released() {
  for (Source& source : sources_) {
    source.ignored |= source.down;
    source.down = 0;
    source.tapped = 0;
  }
  taps_ = 0;
  pause_polled_ = false;
}

}  // namespace cw::machine
