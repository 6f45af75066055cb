// The keyboard, gamepads and a touch screen together, as the console's buttons.
#pragma once

#include <bitset>
#include <optional>

#include "runtime/host/desktop/window/gamepads.h"
#include "runtime/host/desktop/window/touch_pad.h"

namespace cw::host {

class Controls {
 public:
  explicit Controls(const Bindings& bindings) : bindings_(bindings), gamepads_(bindings) {}

  // Ignores events that are not about any of them.
  void handle(const SDL_Event& event);
  // What is held, along with what was tapped since the last call.
  PlayerButtons take_buttons();
  // Keeps the press that opened or closed a menu from acting a second time.
  void ignore_until_released() { ignored_.fill(UINT8_MAX); }

  // The key or button of that sort of device that the event presses.
  std::optional<int> code_pressed(const SDL_Event& event, Device device) const;

  TouchPad& touch_pad() { return touch_pad_; }

 private:
  const Bindings& bindings_;
  Gamepads gamepads_;
  TouchPad touch_pad_;
  std::bitset<SDL_NUM_SCANCODES> down_;
  std::bitset<SDL_NUM_SCANCODES> tapped_;
  PlayerButtons ignored_ = {};
};

}  // namespace cw::host
