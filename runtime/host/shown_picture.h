// For the players in this project, which can do more with a picture than read its colours.
#pragma once

#include "runtime/machine/display.h"

namespace cw::host {

// What `cw_read_colours` would render, until the next tick. It is null if that is not the whole
// picture: when the console is off, or the pause menu is open.
const machine::DisplaySnapshot* shown_picture();

}  // namespace cw::host
