// Renumbers the keys of a table that a cart fills from 0, or from a little below, so that they
// start at 1 and all lie in the array part.
//
// Adding one number to every key changes nothing that a look-up can see, provided that every access
// adds it. So tables that meet at an access are renumbered together, and only if they are all
// look-up tables (see lookup_tables.h) that nothing reaches through a metamethod.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/opt/abstract_heap.h"

namespace cw::opt {

void renumber_from_first_keys(ir::Program& program, AbstractHeap& heap);

}  // namespace cw::opt
