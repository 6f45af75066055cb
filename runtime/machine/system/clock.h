// Console time: when a frame ends, what it may spend, and what `time()` says.
//
// Time passes in ticks of 1/60 s. A frame is 1, 2 or 4 ticks long, and the cart does all of a
// frame's work in its first tick. The frame ends when the cart flips, or when it runs past the
// cycle deadline set here: an overrun. Cycles spent past a deadline count against the next one, so
// one costly builtin can use up several frames.
#pragma once

#include <cstdint>

#include "runtime/lua/fixed.h"

namespace cw::machine {

inline constexpr int32_t kTicksPerSecond = 60;
inline constexpr int64_t kCyclesPerTick = (1 << 23) / kTicksPerSecond;

enum class CpuMode : uint8_t {
  kSmooth,   // A cart that flips has kSmoothBudgets times the console's cycles for each frame.
  kConsole,  // Overruns cost frames, and the built-in loop drops to half rate.
};

inline constexpr int64_t kSmoothBudgets = 16;

class FrameClock {
 public:
  // Opens the first frame of a cart.
  void start(CpuMode mode);

  Fixed time() const { return time_; }
  int32_t target_rate() const { return kTicksPerSecond / frame_ticks_; }
  int32_t current_rate() const { return half_rate_ ? target_rate() / 2 : target_rate(); }
  // Cycles since the last flip, as a share of one frame at the target rate.
  Fixed load() const;
  Fixed system_load() const;

  // Any rate but 15 and 60 is 30.
  void set_target_rate(int32_t frames_per_second);

  // Overruns show no picture from now until the next flip.
  void hold_display() { display_held_ = true; }
  bool display_held() const { return display_held_; }

  // From now on `time()` counts updates, not frames.
  void enter_main_loop();
  bool in_main_loop() const { return in_main_loop_; }

  // Opens an update that stands for `ticks` of game time. True if the frame is long enough
  // to need another after it.
  bool begin_update(int32_t ticks);
  int32_t updates_begun() const { return updates_begun_; }
  // The game time that passes between two polls of the input.
  int32_t update_ticks() const { return update_ticks_; }

  void end_frame_by_flip();
  void end_frame_by_overrun();
  int32_t overruns_since_flip() const { return overruns_; }

  // What is left of the frame that has ended. At 0, it is time for `begin_frame`.
  int32_t ticks_to_wait() const { return ticks_to_wait_; }
  void pass_tick();
  void skip_wait() { ticks_to_wait_ = 0; }

  void begin_frame();

 private:
  int64_t budget() const { return kCyclesPerTick * frame_ticks_; }
  Fixed share_of_budget(int64_t cycles) const;
  void advance_time(int32_t ticks);
  void restart_meter();
  void arm_deadline();

  CpuMode mode_ = CpuMode::kSmooth;
  int32_t frame_ticks_ = 0;
  int32_t update_ticks_ = 0;
  int32_t ticks_to_wait_ = 0;

  int64_t elapsed_ticks_ = 0;
  Fixed time_;

  int64_t frame_start_ = 0;  // In cycles, like the three below.
  int64_t last_flip_ = 0;
  int64_t system_cycles_at_flip_ = 0;
  int64_t last_update_ = 0;
  int64_t budgets_allowed_ = 0;
  int32_t overruns_ = 0;
  bool display_held_ = false;

  bool in_main_loop_ = false;
  bool half_rate_ = false;
  int32_t updates_begun_ = 0;
};

}  // namespace cw::machine
