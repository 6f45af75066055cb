// Shared by the builtins that deal with the scheduler and the host.
#pragma once

#include <string_view>

#include "runtime/lua/execution.h"
#include "runtime/machine/state.h"
#include "stdlib/builtin.h"
#include "stdlib/strings.h"

namespace cw::lib {

// Returns when the scheduler resumes the cart, which for some requests is never.
inline void ask_scheduler(machine::Request request) {
  machine::session.request = request;
  lua::suspend();
}

// Runs `work` on the host's stack. If a buffer cannot grow, it runs again after a collection, so it
// must leave nothing half done.
template <typename Work>
void with_memory(Work work) {
  const auto succeeds = [&] {
    machine::state.ran_short = false;
    lua::on_host_stack(work);
    return !machine::state.ran_short;
  };
  if (succeeds()) return;
  lua::heap::collect();
  if (!succeeds()) lua::raise_out_of_pages();
}

inline bool is_text(Value value) { return value.is_string() || value.is_number(); }

// A string or a number as text, and anything else as "". It runs no Lua code.
inline std::string_view text_argument(Value value) {
  return is_text(value) ? display_text(value)->text() : std::string_view();
}

}  // namespace cw::lib
