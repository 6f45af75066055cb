// A runtime error, shown in the window with the choice to restart or to quit.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "runtime/host/desktop/window/panel.h"

namespace cw::host {

class ErrorScreen {
 public:
  enum class Choice : uint8_t { kNone, kRestart, kQuit };

  // Takes the report in UTF-8. What does not fit is left out.
  explicit ErrorScreen(std::string_view report);

  // Once a tick, with the buttons that have just gone down.
  Choice tick(uint8_t taps);
  void draw(Picture& picture) const;

 private:
  std::vector<PanelRow> rows_;
  int cursor_ = 0;
  // A player who is still hammering the buttons has not read it yet.
  int ticks_to_ignore_ = CW_TICK_RATE / 2;
};

}  // namespace cw::host
