#include "runtime/host/desktop/window/gamepads.h"

#include <algorithm>
#include <string>
#include <utility>

namespace cw::host {
namespace {

constexpr int kDeadZone = SDL_JOYSTICK_AXIS_MAX * 2 / 5;
// Some systems list a sensor as a joystick with no buttons.
constexpr int kLeastJoystickButtons = 2;

uint8_t direction(int position, uint8_t less, uint8_t more) {
  if (position < -kDeadZone) return less;
  return position > kDeadZone ? more : 0;
}

uint8_t directions_of_stick(int across, int down) {
  return direction(across, CW_LEFT, CW_RIGHT) | direction(down, CW_UP, CW_DOWN);
}

uint8_t directions_of_hat(uint8_t hat) {
  constexpr std::pair<uint8_t, uint8_t> kSides[] = {{SDL_HAT_LEFT, CW_LEFT},
                                                    {SDL_HAT_RIGHT, CW_RIGHT},
                                                    {SDL_HAT_UP, CW_UP},
                                                    {SDL_HAT_DOWN, CW_DOWN}};
  uint8_t buttons = 0;
  for (const auto& [side, button] : kSides) {
    if ((hat & side) != 0) buttons |= button;
  }
  return buttons;
}

void read_mappings_beside_program() {
  char* const folder = sdl.SDL_GetBasePath();
  if (folder == nullptr) return;
  const std::string path = std::string(folder) + "gamecontrollerdb.txt";
  sdl.SDL_free(folder);
  if (SDL_RWops* const file = sdl.SDL_RWFromFile(path.c_str(), "rb"))
    sdl.SDL_GameControllerAddMappingsFromRW(file, /*freerw=*/1);
}

}  // namespace

bool Gamepads::Pad::holds(int code) const {
  if (controller == nullptr) return sdl.SDL_JoystickGetButton(joystick, code) != 0;
  return code < SDL_CONTROLLER_BUTTON_MAX &&
         sdl.SDL_GameControllerGetButton(controller, static_cast<SDL_GameControllerButton>(code)) !=
             0;
}

uint8_t Gamepads::Pad::directions() const {
  if (controller != nullptr) {
    return directions_of_stick(
        sdl.SDL_GameControllerGetAxis(controller, SDL_CONTROLLER_AXIS_LEFTX),
        sdl.SDL_GameControllerGetAxis(controller, SDL_CONTROLLER_AXIS_LEFTY));
  }
  return directions_of_stick(sdl.SDL_JoystickGetAxis(joystick, 0),
                             sdl.SDL_JoystickGetAxis(joystick, 1)) |
         directions_of_hat(sdl.SDL_JoystickGetHat(joystick, 0));
}

// SDL announces the gamepads that are already plugged in as it does new ones.
Gamepads::Gamepads(const Bindings& bindings) : bindings_(bindings) {
  sdl.SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
  read_mappings_beside_program();
}

void Gamepads::handle(const SDL_Event& event) {
  if (event.type == SDL_JOYDEVICEADDED) connect(event.jdevice.which);
  if (event.type == SDL_JOYDEVICEREMOVED) disconnect(event.jdevice.which);
  if (event.type == SDL_JOYBUTTONDOWN || event.type == SDL_CONTROLLERBUTTONDOWN) note_tap(event);
}

PlayerButtons Gamepads::take_buttons() {
  PlayerButtons buttons = std::exchange(taps_, {});
  for (int player = 0; player < CW_PLAYERS; ++player) {
    const Pad& pad = pads_[player];
    if (pad.joystick == nullptr) continue;
    buttons[player] |= pad.directions();
    for (const Binding& binding : bindings_) {
      if (binding.device == pad.device() && pad.holds(binding.code))
        buttons[player] |= binding.button;
    }
  }
  return buttons;
}

// A gamepad's presses come as a joystick's too.
std::optional<int> Gamepads::code_pressed(const SDL_Event& event, Device device) const {
  if (device == Device::kGamepad && event.type == SDL_CONTROLLERBUTTONDOWN)
    return event.cbutton.button;
  if (device != Device::kJoystick || event.type != SDL_JOYBUTTONDOWN) return std::nullopt;
  const std::optional<int> player = player_of(event.jbutton.which);
  if (!player || pads_[*player].device() != device) return std::nullopt;
  return event.jbutton.button;
}

void Gamepads::note_tap(const SDL_Event& event) {
  const std::optional<int> player =
      player_of(event.type == SDL_JOYBUTTONDOWN ? event.jbutton.which : event.cbutton.which);
  for (const Binding& binding : bindings_) {
    if (player && code_pressed(event, binding.device) == binding.code)
      taps_[*player] |= binding.button;
  }
}

std::optional<int> Gamepads::player_of(SDL_JoystickID instance) const {
  for (int player = 0; player < CW_PLAYERS; ++player) {
    SDL_Joystick* const joystick = pads_[player].joystick;
    if (joystick != nullptr && sdl.SDL_JoystickInstanceID(joystick) == instance) return player;
  }
  return std::nullopt;
}

void Gamepads::connect(int index) {
  SDL_Joystick* const joystick = sdl.SDL_JoystickOpen(index);
  if (joystick == nullptr) return;
  const auto vacancy = std::find_if(pads_.begin(), pads_.end(),
                                    [](const Pad& pad) { return pad.joystick == nullptr; });
  if (player_of(sdl.SDL_JoystickInstanceID(joystick)) || vacancy == pads_.end() ||
      sdl.SDL_JoystickNumButtons(joystick) < kLeastJoystickButtons) {
    sdl.SDL_JoystickClose(joystick);
    return;
  }
  *vacancy = {joystick, sdl.SDL_GameControllerOpen(index)};
}

void Gamepads::disconnect(SDL_JoystickID instance) {
  const std::optional<int> player = player_of(instance);
  if (!player) return;
  const Pad pad = std::exchange(pads_[*player], {});
  if (pad.controller != nullptr) sdl.SDL_GameControllerClose(pad.controller);
  sdl.SDL_JoystickClose(pad.joystick);
}

}  // namespace cw::host
