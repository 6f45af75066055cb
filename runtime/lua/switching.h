// Moving from one stack to another, inline.
#pragma once

#include "runtime/lua/fiber.h"
#include "runtime/lua/state.h"

namespace cw::lua {

// A switch of stacks whose bookkeeping is done, and which must now be made at once. After a switch,
// the processor mispredicts the return from every function that was active. So the hot paths return
// a Switch to their caller, which makes it inline.
struct [[nodiscard]] Switch {
  Context* from;
  Context* to;

  void make() const { from->switch_to(*to); }
};

inline Switch arrange_switch(Segment* target) {
  FiberState& fibers = state.cart.fibers;
  Segment* const from = fibers.running_segment;
  fibers.running_segment = target;
  fibers.stack_limit = target->limit;
  return {&from->context, &target->context};
}

inline Switch arrange_entry(Fiber& fiber) {
  state.cart.fibers.running = &fiber;
  return arrange_switch(fiber.top());
}

}  // namespace cw::lua
