// Buttons. The mouse and the keyboard are read with stat().
#pragma once

#include <cstdint>

#include "stdlib/builtin.h"

namespace cw::lib {

// With no arguments, a number: player 0's buttons in the low byte, and player 1's in the next.
Value btn(Optional button, int32_t player);
Value btnp(Optional button, int32_t player);

bool btn_of_player(int32_t button, int32_t player);
bool btnp_of_player(int32_t button, int32_t player);
inline bool btn_of_first_player(int32_t button) { return btn_of_player(button, 0); }
inline bool btnp_of_first_player(int32_t button) { return btnp_of_player(button, 0); }

void update_buttons();

}  // namespace cw::lib
