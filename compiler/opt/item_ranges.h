// Finds the runs of items that a counted loop reads, as `t[i+1]` does, so that one test before the
// loop can stand for every test of an index, and of a missing item, in it.
//
// A key qualifies if it is the counter plus whole numbers that the loop does not change. It is
// worked out once for each end of the loop. A run is tested only if a missing item would be an
// error, so the test fails only if the loop itself fills the run, or it lies in a hash part.
#pragma once

#include <span>
#include <vector>

#include "compiler/ir/ir.h"
#include "compiler/opt/writes.h"

namespace cw::opt {

struct RangeTests {
  std::vector<ir::Instruction> preparation;  // Works out the tables and keys. It has no effects.
  std::vector<ir::Instruction> tests;        // Each is a kHasItems, with no result yet.
};

// Makes the accesses direct, so `loop` may then run only if all the tests hold. Its first block
// ends in its `for_begin`. It must have no poll, and must run no other Lua code.
RangeTests take_out_item_checks(const ir::Program& program, const WriteFinder& finder,
                                ir::Function& function, std::span<ir::Block> loop);

// Has the look-up tables that such a test may meet keep count of their items, as other tables do.
// The test then seldom needs to search for a hole.
void count_items_of_tested_tables(ir::Program& program);

}  // namespace cw::opt
