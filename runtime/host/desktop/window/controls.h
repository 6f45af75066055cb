// The keyboard and the gamepads as the console's buttons. Each gamepad takes the first free player.
#pragma once

#include <array>
#include <bitset>

#include "runtime/host/desktop/window/sdl.h"
#include "runtime/host/replay/input_script.h"

namespace cw::host {

class Controls {
 public:
  Controls();

  // Ignores events that are not about keys or gamepads.
  void handle(const SDL_Event& event);
  // What is held, along with what was tapped since the last call.
  PlayerButtons take_buttons();

 private:
  void connect(int device);
  void disconnect(SDL_JoystickID instance);
  void note_tap(const SDL_ControllerButtonEvent& event);

  std::bitset<SDL_NUM_SCANCODES> down_;
  std::bitset<SDL_NUM_SCANCODES> tapped_;
  std::array<SDL_GameController*, CW_PLAYERS> pads_ = {};
  PlayerButtons pad_taps_ = {};
};

}  // namespace cw::host
