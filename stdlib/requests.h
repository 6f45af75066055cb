// Shared by the builtins that deal with the scheduler and the host.
#pragma once

#include <string_view>

#include "runtime/lua/state.h"
#include "runtime/machine/system/session.h"
#include "stdlib/builtin.h"
#include "stdlib/strings.h"

namespace cw::lib {

// Returns when the scheduler resumes the cart, which for some requests is never.
inline void ask_scheduler(machine::Request request) {
  machine::session.request = request;
  lua::suspend();
}

inline bool is_text(Value value) { return value.is_string() || value.is_number(); }

// A string or a number as text, and anything else as "". It runs no Lua code.
inline std::string_view text_argument(Value value) {
  return is_text(value) ? display_text(value)->text() : std::string_view();
}

}  // namespace cw::lib
