// Input files: a "TICK BUTTONS..." line for each change, with a column for each player, and a line
// for each other event. No event's name can be spelled with the letters of the buttons.
//
//   30 x            # player 0 holds X from tick 30,
//   34 - ro         # then nothing, while player 1 holds right and O
//   40 mouse 9 60 1
//   41 type a%20b
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/host/cartwright.h"
#include "runtime/host/replay/input_event.h"

namespace cw::host {

using PlayerButtons = std::array<uint8_t, CW_PLAYERS>;

struct InputChange {
  int64_t tick = 0;
  PlayerButtons buttons = {};
};

// The lines of an input file, each with its newline.
std::string format_input_change(const InputChange& change);
std::string format_input_event(int64_t tick, const InputEvent& event);

class InputScript {
 public:
  // Returns "" or, for the first bad line, "LINE: what is wrong".
  [[nodiscard]] std::string parse(std::string_view text);

  // What is held in that tick. Ticks must be asked for in rising order.
  const PlayerButtons& buttons_at(int64_t tick);
  // The events up to that tick that have not been taken yet.
  InputEvents take_events(int64_t tick);
  bool has_events(int64_t tick) const {
    return next_event_ < events_.size() && events_[next_event_].tick <= tick;
  }

 private:
  struct TimedEvent {
    int64_t tick;
    InputEvent event;
  };

  std::string parse_line(std::string_view line);

  std::vector<InputChange> changes_;
  size_t next_ = 0;
  PlayerButtons held_ = {};
  std::vector<TimedEvent> events_;
  size_t next_event_ = 0;
  int64_t last_tick_ = 0;  // Of the lines parsed so far.
};

}  // namespace cw::host
