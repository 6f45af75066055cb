// Spaces ticks 1/60 s apart in real time.
#pragma once

#include <chrono>

namespace cw::host {

class Pacer {
 public:
  using Clock = std::chrono::steady_clock;

  explicit Pacer(Clock::time_point now) : next_tick_(now) {}

  struct Plan {
    Clock::duration sleep;
    int ticks;  // To run after the sleep, before the next picture is presented.
  };

  Plan plan(Clock::time_point now);

 private:
  Clock::time_point next_tick_;
};

}  // namespace cw::host
