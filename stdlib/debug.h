// Assertions and tracebacks.
#pragma once

#include <string_view>

#include "stdlib/builtin.h"

namespace cw::lib {

Results assert_true(Args arguments);

// trace([coroutine], [message]): the message, then the coroutine's or the caller's traceback.
Value trace(Value first, Value second);

// For --trace-guards: prints the name and the outcome, and gives the outcome. It takes no console
// time.
bool trace_guard(std::string_view name, bool outcome);

}  // namespace cw::lib
