#include "runtime/host/desktop/window/controls.h"

namespace cw::host {

void Controls::handle(const SDL_Event& event) {
  if (const std::optional<int> key = code_pressed(event, Device::kFirstKeys))
    down_[*key] = tapped_[*key] = true;
  if (event.type == SDL_KEYUP) down_[event.key.keysym.scancode] = false;
  gamepads_.handle(event);
  touch_pad_.handle(event);
}

PlayerButtons Controls::take_buttons() {
  PlayerButtons buttons = gamepads_.take_buttons();
  buttons[0] |= touch_pad_.take_buttons();
  for (const Binding& binding : bindings_) {
    if (is_keyboard(binding.device) && (down_[binding.code] || tapped_[binding.code]))
      buttons[binding.device == Device::kFirstKeys ? 0 : 1] |= binding.button;
  }
  tapped_.reset();
  for (int player = 0; player < CW_PLAYERS; ++player) {
    ignored_[player] &= buttons[player];
    buttons[player] &= ~ignored_[player];
  }
  return buttons;
}

std::optional<int> Controls::code_pressed(const SDL_Event& event, Device device) const {
  if (!is_keyboard(device)) return gamepads_.code_pressed(event, device);
  if (event.type != SDL_KEYDOWN || event.key.repeat != 0) return std::nullopt;
  return event.key.keysym.scancode;
}

}  // namespace cw::host
