// How large a function is, for choices that bear only on speed and memory.
#pragma once

#include <cstddef>

#include "compiler/ir/ir.h"

namespace cw::ir {

size_t instruction_count(const Function& function);
// The instructions that generate machine code.
size_t code_size(const Function& function);
size_t code_size(const Program& program);

// The C++ compiler takes more than linear time on a function, so a very large one is not optimised.
bool is_too_big_to_optimise(const Function& function);

// Whether its stack frame may be large. It is then never inlined, and makes its own stack check.
bool is_long(const Function& function);

}  // namespace cw::ir
