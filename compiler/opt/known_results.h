// Uses what a few builtins are sure to return, given their arguments' types: `type` its answer,
// `select("#")` its count, `setmetatable` its table, and `pairs` and `ipairs` the start of a loop.
#pragma once

#include "compiler/ir/ir.h"

namespace cw::opt {

void use_known_results(ir::Program& program);

}  // namespace cw::opt
