// The marking half of the collector; heap.cpp sweeps.
//
// It runs on the host's stack while every fiber is switched out, so all that the cart holds is in
// a root, in an object or on a fiber's stack. Objects are traced precisely. Stacks are scanned
// conservatively, and a word there keeps a cell whether it points into it, one past it or one value
// before it, since the C++ compiler may keep nothing but such a pointer to a table's array.
#pragma once

#include "runtime/lua/fiber.h"

namespace cw::lua {

void collect_garbage(const Fiber& cart_fiber);

}  // namespace cw::lua
