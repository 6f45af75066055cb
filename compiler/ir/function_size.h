// How large a function is, for choices that bear only on speed and memory.
#pragma once

#include <cstddef>

#include "compiler/ir/ir.h"

namespace cw::ir {

size_t instruction_count(const Function& function);

// The C++ compiler takes more than linear time on a function, so past a size it is told not to try.
bool is_too_big_to_optimise(const Function& function);

// Whether its frame may well be large. Then it is never inlined, and asks for stack room by itself.
bool is_long(const Function& function);

}  // namespace cw::ir
