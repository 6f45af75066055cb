// Finds the type checks that a loop repeats on variables that it does not change.
#pragma once

#include <span>
#include <vector>

#include "compiler/ir/ir.h"

namespace cw::opt {

// Gives those variables their types throughout `loop`, and returns a kIsType, with no result yet,
// for each. The loop may then run only if all those hold. Its first block is its entrance.
std::vector<ir::Instruction> take_out_type_checks(const ir::Function& function,
                                                  std::span<ir::Block> loop);

}  // namespace cw::opt
