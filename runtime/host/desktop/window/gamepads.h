// Gamepads and joysticks as the console's buttons. Each takes the first free player.
#pragma once

#include <array>
#include <optional>

#include "runtime/host/desktop/window/bindings.h"
#include "runtime/host/desktop/window/sdl.h"
#include "runtime/host/replay/input_script.h"

namespace cw::host {

class Gamepads {
 public:
  // It reads the gamecontrollerdb.txt beside the program, if there is one.
  explicit Gamepads(const Bindings& bindings);

  // Ignores events that are not about gamepads.
  void handle(const SDL_Event& event);
  // What is held, along with what was tapped since the last call.
  PlayerButtons take_buttons();

  // The button of that sort of device that the event presses.
  std::optional<int> code_pressed(const SDL_Event& event, Device device) const;

 private:
  struct Pad {
    SDL_Joystick* joystick = nullptr;
    SDL_GameController* controller = nullptr;  // If SDL has a mapping for it.

    Device device() const { return controller == nullptr ? Device::kJoystick : Device::kGamepad; }
    bool holds(int code) const;
    uint8_t directions() const;
  };

  std::optional<int> player_of(SDL_JoystickID instance) const;
  void connect(int index);
  void disconnect(SDL_JoystickID instance);
  void note_tap(const SDL_Event& event);

  const Bindings& bindings_;
  std::array<Pad, CW_PLAYERS> pads_ = {};
  PlayerButtons taps_ = {};
};

}  // namespace cw::host
