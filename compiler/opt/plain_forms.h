// Chooses the forms of builtins in stdlib/plain.h, for a loop that tests the machine's state once.
#pragma once

#include <span>

#include "compiler/ir/ir.h"

namespace cw::opt {

// Gives a loop the plain forms, unless it may change the state that they need. Returns that state.
ir::Plainness use_plain_forms(const ir::Program& program, std::span<ir::Block> body);

}  // namespace cw::opt
