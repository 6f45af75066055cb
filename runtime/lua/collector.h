// The marking half of the collector; heap.cpp sweeps.
//
// It runs on the host's stack while every fiber is switched out, so all that the cart holds is in
// a root, in an object or on a fiber's stack. Objects are traced precisely. Stacks are scanned
// conservatively, and a word there keeps a cell whether it points into it, one past it or one value
// before it, since the C++ compiler may keep nothing but such a pointer to a table's array.
//
// It takes no memory. A cell that is marked and not yet traced has its `in_use` bit cleared for the
// while, and the blocks with such cells are on a list.
#pragma once

namespace cw::lua {

// The collection that an allocation makes when no page is left. It may come in the middle of any
// operation, so it changes nothing that the cart could see.
void collect_for_room();

// A build for testing collects at every poll and every slow allocation, for the first thousands.
bool collects_always();

}  // namespace cw::lua
