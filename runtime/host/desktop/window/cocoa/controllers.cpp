// The gamepads that the GameController framework knows. It gives them all one layout.
#ifdef __APPLE__

#include <algorithm>
#include <bitset>
#include <deque>
#include <span>

#include "runtime/host/desktop/window/cocoa/parts.h"

namespace cw::host::cocoa {
namespace {

struct Button {
  SDL_GameControllerButton code;
  const char* name;
  const char* property;             // Of the gamepad.
  const char* direction = nullptr;  // Of that property, for the directional pad.
};

constexpr Button kButtons[] = {
    {SDL_CONTROLLER_BUTTON_A, "a", "buttonA"},
    {SDL_CONTROLLER_BUTTON_B, "b", "buttonB"},
    {SDL_CONTROLLER_BUTTON_X, "x", "buttonX"},
    {SDL_CONTROLLER_BUTTON_Y, "y", "buttonY"},
    {SDL_CONTROLLER_BUTTON_BACK, "back", "buttonOptions"},
    {SDL_CONTROLLER_BUTTON_START, "start", "buttonMenu"},
    {SDL_CONTROLLER_BUTTON_LEFTSHOULDER, "leftshoulder", "leftShoulder"},
    {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, "rightshoulder", "rightShoulder"},
    {SDL_CONTROLLER_BUTTON_DPAD_UP, "dpup", "dpad", "up"},
    {SDL_CONTROLLER_BUTTON_DPAD_DOWN, "dpdown", "dpad", "down"},
    {SDL_CONTROLLER_BUTTON_DPAD_LEFT, "dpleft", "dpad", "left"},
    {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, "dpright", "dpad", "right"},
};

struct Pad {
  int number;         // Its place in `pads`.
  Object controller;  // Null once it is unplugged.
  std::bitset<SDL_CONTROLLER_BUTTON_MAX> held = {};

  Object gamepad() const { return send(controller, "extendedGamepad"); }
};

// The player holds pointers to these, so none is ever removed.
std::deque<Pad> pads;

const Pad& pad_at(const void* handle) { return *static_cast<const Pad*>(handle); }

void note_new_pads(Object connected) {
  for (uintptr_t index = 0; index < send<uintptr_t>(connected, "count"); ++index) {
    const Pad pad = {static_cast<int>(pads.size()), send(connected, "objectAtIndex:", index)};
    if (pad.gamepad() == nullptr || std::ranges::count(pads, pad.controller, &Pad::controller) != 0)
      continue;
    send(pad.controller, "retain");
    pads.push_back(pad);
    new_event(SDL_JOYDEVICEADDED).jdevice.which = pad.number;
  }
}

void read_buttons(Pad& pad) {
  for (const Button& button : kButtons) {
    Object input = send(pad.gamepad(), button.property);
    if (button.direction != nullptr) input = send(input, button.direction);
    const bool is_down = send<Bool>(input, "isPressed") != kNo;
    if (is_down && !pad.held[button.code]) {
      SDL_ControllerButtonEvent& report = new_event(SDL_CONTROLLERBUTTONDOWN).cbutton;
      report.which = pad.number;
      report.button = button.code;
    }
    pad.held[button.code] = is_down;
  }
}

// The player reads only the left stick. For SDL, up is negative.
int16_t read_stick(SDL_GameController* handle, SDL_GameControllerAxis axis) {
  const bool is_across = axis == SDL_CONTROLLER_AXIS_LEFTX;
  Object stick = send(pad_at(handle).gamepad(), "leftThumbstick");
  const auto position = send<float>(send(stick, is_across ? "xAxis" : "yAxis"), "value");
  return static_cast<int16_t>((is_across ? position : -position) * SDL_JOYSTICK_AXIS_MAX);
}

const char* button_name(SDL_GameControllerButton code) {
  const auto* const button = std::ranges::find(kButtons, code, &Button::code);
  return button == std::end(kButtons) ? nullptr : button->name;
}

}  // namespace

void poll_gamepads() {
  Object connected = send(class_named("GCController"), "controllers");
  note_new_pads(connected);
  for (Pad& pad : pads) {
    if (pad.controller == nullptr) continue;
    if (send<Bool>(connected, "containsObject:", pad.controller) == kNo) {
      send<void>(pad.controller, "release");
      pad.controller = nullptr;
      new_event(SDL_JOYDEVICEREMOVED).jdevice.which = pad.number;
    }
    read_buttons(pad);
  }
}

void provide_gamepads(SdlFunctions& functions) {
  functions.SDL_JoystickOpen = [](int number) {
    return reinterpret_cast<SDL_Joystick*>(&pads[number]);
  };
  functions.SDL_GameControllerOpen = [](int number) {
    return reinterpret_cast<SDL_GameController*>(&pads[number]);
  };
  do_nothing(functions.SDL_JoystickClose);
  do_nothing(functions.SDL_GameControllerClose);
  functions.SDL_JoystickInstanceID = [](SDL_Joystick* handle) { return pad_at(handle).number; };
  functions.SDL_JoystickNumButtons = [](SDL_Joystick*) {
    return static_cast<int>(std::size(kButtons));
  };
  functions.SDL_GameControllerGetButton = [](SDL_GameController* handle,
                                             SDL_GameControllerButton code) {
    return static_cast<uint8_t>(pad_at(handle).held[code]);
  };
  functions.SDL_GameControllerGetAxis = read_stick;
  functions.SDL_GameControllerGetStringForButton = button_name;

  // These serve joysticks that have no known layout, and the file of more layouts.
  do_nothing(functions.SDL_JoystickGetAxis);
  do_nothing(functions.SDL_JoystickGetButton);
  do_nothing(functions.SDL_JoystickGetHat);
  do_nothing(functions.SDL_GetBasePath);
  do_nothing(functions.SDL_RWFromFile);
  do_nothing(functions.SDL_GameControllerAddMappingsFromRW);
}

}  // namespace cw::host::cocoa

#endif
