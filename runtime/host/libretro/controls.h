// The frontend's gamepads, mouse and keyboard, passed on to the cart.
#pragma once

namespace cw::host {

void describe_controls();
// Call it before each tick.
void read_controls(bool with_mouse);

}  // namespace cw::host
