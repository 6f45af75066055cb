// Lua's coroutine library, under the console's names.
#pragma once

#include "stdlib/builtin.h"

namespace cw::lib {

Value cocreate(Value body);
Results coresume(Value coroutine, Args arguments);
Value costatus(Value coroutine);
// Outside any coroutine it ends the frame.
Results yield(Args values);

}  // namespace cw::lib
