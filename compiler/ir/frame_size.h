// How much native stack a function may take. The runtime has no guard page, so this must not be
// too little; too much only moves a call to a fresh stack segment sooner.
#pragma once

#include <cstddef>

#include "compiler/ir/ir.h"

namespace cw::ir {

// The C++ compiler takes more than linear time on a function, so past a size it is told not to try.
bool is_too_big_to_optimise(const Function& function);

size_t frame_size(const Program& program, const Function& function);

}  // namespace cw::ir
