// Input files: a "TICK BUTTONS..." line for each change, with a column for each player.
//
//   30 x      # player 0 holds X from tick 30,
//   34 - ro   # then nothing, while player 1 holds right and O
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/host/cartwright.h"

namespace cw::host {

using PlayerButtons = std::array<uint8_t, CW_PLAYERS>;

struct InputChange {
  int64_t tick = 0;
  PlayerButtons buttons = {};
};

// The line of an input file, with its newline.
std::string format_input_change(const InputChange& change);

class InputScript {
 public:
  // Returns "" or, for the first bad line, "LINE: what is wrong".
  [[nodiscard]] std::string parse(std::string_view text);

  // What is held in that tick. Ticks must be asked for in rising order.
  const PlayerButtons& buttons_at(int64_t tick);

 private:
  std::string parse_line(std::string_view line);

  std::vector<InputChange> changes_;
  size_t next_ = 0;
  PlayerButtons held_ = {};
};

}  // namespace cw::host
