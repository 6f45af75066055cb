// Rewrites a loop over `all`, `pairs` or `ipairs` as a numeric `for` over the table's array part.
//
// That visits the same items, and charges the same cycles, only if the table is a plain list as the
// loop starts and nothing changes it. Op::kCountItems tests the first. For the second, the body
// must run no other Lua code, and must pass `keeps_its_list`.
#pragma once

#include <span>
#include <vector>

#include "compiler/ir/ir.h"

namespace cw::opt {

// `loop` runs from the head of an iterator loop (ir/iterator_loops.h) to its last block.
bool keeps_its_list(const ir::Program& program, std::span<const ir::Block> loop);

// The cycles that each step of that loop charges.
int32_t cycles_of_step(const ir::Instruction& step);

// `loop` is the same, with the block that leads into it first. That block is rewritten to end in a
// `for_begin` from 1 to `count`.
void make_counted(ir::Function& function, std::vector<ir::Block>& loop, ir::Operand count);

}  // namespace cw::opt
