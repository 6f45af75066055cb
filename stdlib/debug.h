// Assertions and tracebacks.
#pragma once

#include "stdlib/builtin.h"

namespace cw::lib {

Results assert_true(Args arguments);

// trace([coroutine], [message]): the message, then the coroutine's or the caller's traceback.
Value trace(Value first, Value second);

}  // namespace cw::lib
