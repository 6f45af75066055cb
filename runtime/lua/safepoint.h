// The safepoint: the one place where running Lua code yields to the collector or the scheduler.
//
// A poll runs no Lua code. The cart can see only two effects of one: its weak tables may be
// cleared, and the machine may have moved on to the next frame.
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
