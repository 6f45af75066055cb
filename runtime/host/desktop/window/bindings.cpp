#include "runtime/host/desktop/window/bindings.h"

#include <algorithm>
#include <initializer_list>

#include "runtime/host/desktop/window/sdl.h"

namespace cw::host {

// Scancodes name places on the keyboard, so O and X lie side by side on every layout.
Bindings default_bindings() {
  Bindings all;
  Device device = Device::kFirstKeys;
  const auto bind = [&](uint8_t button, std::initializer_list<int> codes) {
    for (const int code : codes) {
      all.push_back({device, code, button});
    }
  };
  bind(CW_LEFT, {SDL_SCANCODE_LEFT});
  bind(CW_RIGHT, {SDL_SCANCODE_RIGHT});
  bind(CW_UP, {SDL_SCANCODE_UP});
  bind(CW_DOWN, {SDL_SCANCODE_DOWN});
  bind(CW_O, {SDL_SCANCODE_Z, SDL_SCANCODE_C, SDL_SCANCODE_N});
  bind(CW_X, {SDL_SCANCODE_X, SDL_SCANCODE_V, SDL_SCANCODE_M});
  bind(CW_PAUSE, {SDL_SCANCODE_RETURN, SDL_SCANCODE_P, SDL_SCANCODE_KP_ENTER, SDL_SCANCODE_ESCAPE});

  device = Device::kSecondKeys;
  bind(CW_LEFT, {SDL_SCANCODE_S});
  bind(CW_RIGHT, {SDL_SCANCODE_F});
  bind(CW_UP, {SDL_SCANCODE_E});
  bind(CW_DOWN, {SDL_SCANCODE_D});
  bind(CW_O, {SDL_SCANCODE_LSHIFT, SDL_SCANCODE_TAB, SDL_SCANCODE_W});
  bind(CW_X, {SDL_SCANCODE_Q, SDL_SCANCODE_A});

  device = Device::kGamepad;
  bind(CW_LEFT, {SDL_CONTROLLER_BUTTON_DPAD_LEFT});
  bind(CW_RIGHT, {SDL_CONTROLLER_BUTTON_DPAD_RIGHT});
  bind(CW_UP, {SDL_CONTROLLER_BUTTON_DPAD_UP});
  bind(CW_DOWN, {SDL_CONTROLLER_BUTTON_DPAD_DOWN});
  bind(CW_O, {SDL_CONTROLLER_BUTTON_A, SDL_CONTROLLER_BUTTON_Y});
  bind(CW_X, {SDL_CONTROLLER_BUTTON_B, SDL_CONTROLLER_BUTTON_X});
  bind(CW_PAUSE, {SDL_CONTROLLER_BUTTON_START});

  // Most have four face buttons first, and Start in one of two places.
  device = Device::kJoystick;
  bind(CW_O, {0, 3});
  bind(CW_X, {1, 2});
  bind(CW_PAUSE, {9, 7});
  return all;
}

std::optional<int> first_code(const Bindings& bindings, Device device, uint8_t button) {
  for (const Binding& each : bindings) {
    if (each.device == device && each.button == button) return each.code;
  }
  return std::nullopt;
}

void rebind(Bindings& bindings, Binding wanted) {
  const auto has_same_code = [&](const Binding& each) {
    const bool share_keys = is_keyboard(each.device) && is_keyboard(wanted.device);
    return each.code == wanted.code && (each.device == wanted.device || share_keys);
  };
  const auto holder = std::find_if(bindings.begin(), bindings.end(), has_same_code);
  const Binding robbed = holder == bindings.end() ? wanted : *holder;
  const std::optional<int> given_up = first_code(bindings, wanted.device, wanted.button);

  Bindings changed = {wanted};
  for (const Binding& each : bindings) {
    const bool is_replaced = each.device == wanted.device && each.button == wanted.button;
    if (!is_replaced && !has_same_code(each)) changed.push_back(each);
  }
  if (!first_code(changed, robbed.device, robbed.button)) {
    if (!given_up) return;
    changed.push_back({robbed.device, *given_up, robbed.button});
  }
  bindings = changed;
}

}  // namespace cw::host
