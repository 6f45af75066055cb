// Checks the IR's structural rules, so that a faulty pass is caught where it runs.
#pragma once

#include "compiler/ir/ir.h"

namespace cw::ir {

// Throws std::logic_error, naming the function and the rule.
void verify(const Program& program);

}  // namespace cw::ir
