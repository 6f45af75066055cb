// Which keys and gamepad buttons stand for which of the console's buttons.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/host/cartwright.h"

namespace cw::host {

// Buttons are bound for each of these apart. A joystick is a gamepad that SDL has no mapping for.
enum class Device : uint8_t { kFirstKeys, kSecondKeys, kGamepad, kJoystick };

inline constexpr int kDeviceCount = 4;
inline constexpr int kButtonCount = 7;
// By the number of each one's bit in cw_set_buttons.
inline constexpr const char* kButtonNames[kButtonCount] = {"left", "right", "up",   "down",
                                                           "o",    "x",     "pause"};

constexpr bool is_keyboard(Device device) { return device <= Device::kSecondKeys; }

struct Binding {
  Device device;
  int code;  // An SDL_Scancode, an SDL_GameControllerButton or a joystick's own number.
  uint8_t button;

  friend bool operator==(const Binding&, const Binding&) = default;
};

using Bindings = std::vector<Binding>;

Bindings default_bindings();

std::optional<int> first_code(const Bindings& bindings, Device device, uint8_t button);

// Makes `wanted` its button's only binding. A button that thereby loses its last one gets the one
// that was given up, so that the menus can always be worked.
void rebind(Bindings& bindings, Binding wanted);

}  // namespace cw::host
