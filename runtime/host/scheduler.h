// Runs the cart, the pause menu and the sound, one tick (1/60 s) at a time.
//
// The cart is resumed in the first tick of each frame. It runs until it flips, uses up the frame's
// cycles (an "overrun"), asks for another cart, or ends. Between ticks nothing changes, so the
// picture and the samples are rendered only if the host asks for them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "runtime/machine/display.h"
#include "runtime/machine/state.h"

namespace cw::host {

class Scheduler {
 public:
  enum class CartState : uint8_t { kStarting, kRunning, kFinished, kFailed, kQuit };

  // The machine must have been switched on. The session's cart starts in the first tick.
  Scheduler(machine::CpuMode cpu, size_t memory_limit);

  // True if it showed a picture.
  bool tick();
  void restart_cart();
  void flush_saves();

  CartState state() const { return state_; }
  // Whether the last tick ended in a runtime error.
  bool has_just_failed() const { return ended_at_ == ticks_ - 1 && state_ == CartState::kFailed; }
  bool wants_options() const { return wants_options_; }
  Fixed shown_load() const { return shown_load_; }
  bool mid_frame() const {
    return wait_for_restart_ > 0 || machine::frame_clock.ticks_to_wait() > 0;
  }

  const machine::DisplaySnapshot& shown() const { return shown_; }
  void render_picture(std::span<uint8_t, machine::kScreenPixels> colours) const;
  void render_row(int32_t y, std::span<uint8_t, machine::kScreenSide> colours) const;
  size_t render_samples(int16_t* samples);

 private:
  void start_cart();
  void run_frame();
  void begin_frame();
  void handle(machine::Request request);
  void end_cart(CartState state);

  bool pause_wanted();
  void open_menu();
  void serve_menu();

  void show_screen();
  void schedule_samples();
  void keep_saves();

  machine::CpuMode cpu_;
  size_t memory_limit_;

  CartState state_ = CartState::kStarting;
  bool frame_open_ = false;  // The cart stopped for the menu, and has the rest of its frame to run.
  int32_t wait_for_restart_ = 0;
  int32_t ticks_pause_held_ = 0;
  int64_t ticks_ = 0;
  int64_t ended_at_ = 0;

  machine::DisplaySnapshot shown_;
  Fixed shown_load_;
  bool wants_options_ = false;
  bool picture_is_new_ = false;
  int64_t last_shown_at_ = 0;

  int32_t samples_due_ = 0;
  bool sound_held_ = false;
  int64_t next_save_at_ = 0;
};

}  // namespace cw::host
