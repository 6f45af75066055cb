#include "runtime/host/scheduler.h"

#include <algorithm>
#include <utility>

#include "runtime/lua/cycles.h"
#include "runtime/lua/execution.h"
#include "runtime/machine/audio/audio.h"
#include "runtime/machine/random.h"
#include "runtime/machine/registers.h"
#include "runtime/machine/state.h"

namespace cw::host {
namespace {

using machine::buttons;
using machine::frame_clock;
using machine::kTicksPerSecond;
using machine::pause_menu;
using machine::poll_input;
using machine::Request;
using machine::session;

constexpr int32_t kTicksToForcePause = kTicksPerSecond / 2;
constexpr int32_t kTicksBetweenSaves = kTicksPerSecond / 2;

// Input is not updated in the middle of a slow frame, so that no press is lost. After this many
// overruns, though, the cart is probably in a loop that waits for a button.
constexpr int32_t kOverrunsBeforePolling = 30;

// If a cart holds the display for longer than this, each frame shows the old picture again, so that
// a host that counts pictures does not wait for ever.
constexpr int64_t kLongestHold = 60 * kTicksPerSecond;

}  // namespace

Scheduler::Scheduler(machine::CpuMode cpu, size_t memory_limit)
    : cpu_(cpu), memory_limit_(memory_limit) {
  machine::take_snapshot(shown_);
}

bool Scheduler::tick() {
  if (!sound_held_) machine::audio::skip(samples_due_);
  picture_is_new_ = wants_options_ = false;

  if (pause_menu.is_open()) {
    serve_menu();
  } else if (pause_wanted()) {
    open_menu();
  }

  if (!pause_menu.is_open() && !mid_frame()) run_frame();
  if (pause_menu.is_open()) picture_is_new_ = true;
  frame_clock.pass_tick();
  if (wait_for_restart_ > 0) --wait_for_restart_;

  schedule_samples();
  keep_saves();
  ++ticks_;
  ++session.unix_time_in_ticks;
  return picture_is_new_;
}

void Scheduler::restart_cart() {
  state_ = CartState::kStarting;
  pause_menu.reset_for_cart();
  frame_clock.skip_wait();
}

void Scheduler::start_cart() {
  machine::cart_data.close();
  machine::reset_registers();
  machine::cart_shelf.reload({.cart = session.cart, .file = {}}, {});
  machine::audio::reset();
  lua::start(*session.cart->code, memory_limit_);
  machine::seed_random(session.next_seed());
  frame_clock.start(cpu_);
  poll_input();
  state_ = CartState::kRunning;
  frame_open_ = true;
}

void Scheduler::run_frame() {
  if (state_ == CartState::kStarting) start_cart();
  if (state_ != CartState::kRunning) {
    poll_input();
    return;
  }
  if (!std::exchange(frame_open_, false)) begin_frame();

  // The last frame may have overrun by enough cycles to use up this one too.
  const lua::Stop stop = lua::deadline_passed() ? lua::Stop::kOutOfCycles : lua::resume();
  if (stop == lua::Stop::kFinished) {
    end_cart(CartState::kFinished);
  } else if (stop == lua::Stop::kFailed) {
    end_cart(CartState::kFailed);
  } else {
    handle(std::exchange(session.request, Request::kNone));
  }
}

void Scheduler::begin_frame() {
  frame_clock.begin_frame();
  if (!frame_clock.display_held() || frame_clock.overruns_since_flip() > kOverrunsBeforePolling) {
    poll_input();
  }
}

void Scheduler::handle(Request request) {
  if (request == Request::kFlip || !frame_clock.display_held()) shown_load_ = frame_clock.load();
  switch (request) {
    case Request::kNone:
      show_screen();
      frame_clock.end_frame_by_overrun();
      break;
    case Request::kFlip:
      frame_clock.end_frame_by_flip();
      show_screen();
      break;
    case Request::kMenu:
      frame_open_ = true;
      buttons.ignore_until_released();
      break;
    case Request::kRestart:
      // A restart takes a frame, so that a cart which loops by restarting is still paced.
      show_screen();
      restart_cart();
      wait_for_restart_ = kTicksPerSecond / frame_clock.target_rate();
      break;
    case Request::kStop:
      end_cart(CartState::kFinished);
      break;
    case Request::kQuit:
      end_cart(CartState::kQuit);
      break;
  }
}

void Scheduler::end_cart(CartState state) {
  state_ = state;
  ended_at_ = ticks_;
  pause_menu.reset_for_cart();
  machine::take_snapshot(shown_);
  picture_is_new_ = true;
  flush_saves();
}

void Scheduler::show_screen() {
  if (frame_clock.display_held()) {
    picture_is_new_ = ticks_ - last_shown_at_ >= kLongestHold;
    return;
  }
  machine::take_snapshot(shown_);
  picture_is_new_ = true;
  last_shown_at_ = ticks_;
}

// The cart sees the press for one frame first, which is its chance to suppress the menu.
bool Scheduler::pause_wanted() {
  const bool pause_down = (buttons.down_now() & machine::kButtonPause) != 0;
  ticks_pause_held_ = pause_down ? ticks_pause_held_ + 1 : 0;
  if (mid_frame()) return false;
  if (pause_menu.is_opening() || ticks_pause_held_ >= kTicksToForcePause) return true;
  if (!buttons.take_polled_pause()) return false;
  return std::exchange(machine::ram[machine::reg::kSuppressPause], 0) != 1;
}

void Scheduler::open_menu() {
  pause_menu.open();
  buttons.ignore_until_released();
  ticks_pause_held_ = 0;
}

void Scheduler::serve_menu() {
  const machine::MenuAction action = pause_menu.press(buttons.take_taps());
  wants_options_ = action == machine::MenuAction::kOptions;
  if (pause_menu.is_open()) return;
  buttons.ignore_until_released();
  picture_is_new_ = true;
  if (action == machine::MenuAction::kShutDown) end_cart(CartState::kQuit);
  if (action == machine::MenuAction::kGoBack) session.go_back();
  if (action == machine::MenuAction::kGoBack || action == machine::MenuAction::kResetCart) {
    restart_cart();
  }
}

void Scheduler::render_picture(std::span<uint8_t, machine::kScreenPixels> colours) const {
  machine::render_colours(shown_, colours);
  if (pause_menu.is_open()) pause_menu.draw_over(colours);
}

void Scheduler::render_row(int32_t y, std::span<uint8_t, machine::kScreenSide> colours) const {
  machine::render_row(shown_, y, colours);
  if (pause_menu.is_open()) pause_menu.draw_over_row(y, colours);
}

void Scheduler::schedule_samples() {
  const auto samples_before = [](int64_t tick) {
    return tick * machine::audio::kSampleRate / kTicksPerSecond;
  };
  samples_due_ = static_cast<int32_t>(samples_before(ticks_ + 1) - samples_before(ticks_));
  sound_held_ = pause_menu.is_open() &&
                machine::ram[machine::reg::kAudioPause] != machine::audio::kPlayDuringMenu;
}

size_t Scheduler::render_samples(int16_t* samples) {
  const size_t count = std::exchange(samples_due_, 0);
  if (!sound_held_) machine::audio::render({samples, count});
  if (sound_held_ || pause_menu.muted) std::fill_n(samples, count, 0);
  return count;
}

// The first change after a quiet spell is written at once. Later ones are batched.
void Scheduler::keep_saves() {
  if (ticks_ < next_save_at_) return;
  machine::cart_data.commit();
  if (!machine::save_store.has_unsaved_files()) return;
  machine::save_store.flush();
  next_save_at_ = ticks_ + kTicksBetweenSaves;
}

void Scheduler::flush_saves() {
  machine::cart_data.commit();
  machine::save_store.flush();
}

}  // namespace cw::host
