// Replaces the results of a few builtins where their arguments' types decide them: the string from
// `type`, the count from `select("#")`, the table from `setmetatable`, the iterator and first key
// from `pairs` and `ipairs`, and the items from `unpack`.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/opt/abstract_heap.h"

namespace cw::opt {

void use_known_results(ir::Program& program, AbstractHeap& heap);

}  // namespace cw::opt
