// Printing on the screen.
#pragma once

#include "stdlib/builtin.h"

namespace cw::lib {

// print(text, [colour]) or print(text, x, y, [colour]).
Results print(Optional text, Optional x_or_colour, Optional y, Optional colour);

Results cursor(int32_t x, int32_t y, Optional colour);

}  // namespace cw::lib
