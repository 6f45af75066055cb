// The one place where running Lua code gives way: to the collector, or to the scheduler.
//
// A poll runs no Lua code, and changes nothing that the cart can see but its weak tables and what
// the passing of a frame changes in the machine.
#pragma once

#include "runtime/lua/cycles.h"
#include "runtime/lua/error.h"
#include "runtime/lua/slow_path.h"

namespace cw::lua {

[[gnu::cold]] CW_SLOW_PATH void reach_safepoint(Frame frame);

inline void poll(Frame frame) {
  if (cycles_left() < 0) [[unlikely]] {
    reach_safepoint(frame);
  }
}

// Ends the cart: `resume()` returns kFailed, and `failure_report()` is `report`.
[[noreturn]] void fail_cart(const char* report);

}  // namespace cw::lua
