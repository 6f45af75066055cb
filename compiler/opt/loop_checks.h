// Finds the type checks that a loop repeats on variables that it does not change.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "compiler/ir/ir.h"

namespace cw::opt {

// In all of these, the first block of `loop` is its entrance.

// For each block, whether every iteration that gets beyond it has passed through it.
std::vector<bool> find_sure_blocks(std::span<const ir::Block> loop);

// The types that those blocks check for. A check in a branch may be there because it could fail
// elsewhere.
std::map<ir::Register, ir::Kinds> find_sure_checks(std::span<ir::Block> loop);

// Gives the unchanging variables among them their types throughout `loop`, and returns a kIsType,
// with no result yet, for each. The loop may then run only if all those hold.
std::vector<ir::Instruction> take_out_type_checks(const ir::Function& function,
                                                  std::span<ir::Block> loop);

}  // namespace cw::opt
