// Replaces the results of a few builtins where their arguments' types decide them: the string from
// `type`, the count from `select("#")`, the table from `setmetatable`, and the iterator and first
// key from `pairs` and `ipairs`.
#pragma once

#include "compiler/ir/ir.h"

namespace cw::opt {

void use_known_results(ir::Program& program);

}  // namespace cw::opt
