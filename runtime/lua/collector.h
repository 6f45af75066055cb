// The marking half of the collector; heap.cpp sweeps.
//
// It runs on the host's stack while every fiber is switched out, so all that the cart holds is in a
// root, in an object or on a fiber's stack. Objects are traced precisely, and stacks are scanned
// conservatively. A word on a stack keeps a cell alive if it points into the cell, just past its
// end or one value before its start, since optimised code may keep only such a pointer to a table's
// array.
//
// It needs no mark stack. A cell that is marked but not yet traced has its `in_use` bit cleared
// until it is traced, and the blocks that hold such cells are linked in a list.
#pragma once

namespace cw::lua {

// The collection that an allocation makes when no page is left. It may come in the middle of any
// operation, so it changes nothing that the cart could see.
void collect_for_room();

// Whether to collect at every poll and slow allocation, as a build for testing does at first.
bool collects_always();

}  // namespace cw::lua
