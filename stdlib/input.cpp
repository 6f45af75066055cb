#include "stdlib/input.h"

#include "runtime/machine/state.h"

namespace cw::lib {
namespace {

using machine::buttons;

constexpr int64_t kCyclesForOneButton = 8;

bool exists(int32_t button, int32_t player) {
  return button >= 0 && button < machine::kButtonCount && player >= 0 &&
         player < machine::kPlayerCount;
}

Value both_players(uint32_t first, uint32_t second) {
  return Fixed(static_cast<int32_t>(first | (second & ~machine::kButtonPause) << 8));
}

}  // namespace

Value btn(Optional button, int32_t player) {
  if (!button.given()) return both_players(buttons.held(0), buttons.held(1));
  lua::charge_system(kCyclesForOneButton);
  return btn_of_player(int_argument(button.value()), player);
}

Value btnp(Optional button, int32_t player) {
  if (!button.given()) return both_players(buttons.read_pressed(0), buttons.read_pressed(1));
  lua::charge_system(kCyclesForOneButton);
  return btnp_of_player(int_argument(button.value()), player);
}

bool btn_of_player(int32_t button, int32_t player) {
  return exists(button, player) && (buttons.held(player) >> button & 1) != 0;
}

bool btnp_of_player(int32_t button, int32_t player) {
  return exists(button, player) && (buttons.read_pressed(player) >> button & 1) != 0;
}

void update_buttons() { buttons.poll_if_read(machine::frame_clock.update_ticks()); }

}  // namespace cw::lib
