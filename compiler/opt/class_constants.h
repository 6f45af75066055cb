// Gives a class a slot for each field that its objects inherit and that is never assigned, such as
// the `w` of `enemy={w=8}`. The runtime caches the value there (lua/inheritance.h), so reading it
// takes two loads however long the chain of classes is.
//
// It takes only metatables that the main chunk makes once, so the slots cost next to no memory.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/opt/abstract_heap.h"

namespace cw::opt {

void cache_class_constants(ir::Program& program, AbstractHeap& heap);

}  // namespace cw::opt
