// Scalar replacement. A table, closure or box that never escapes the function that makes it is kept
// in registers, one for each of its parts, and is never allocated.
//
// A register's parts stand for the latest object that it was given. A table may be copied from one
// register to another, as in `sum = sum + v`, only if nothing changes it after that. An instruction
// that needs only the table's metatable is given a stand-in: an empty table with that metatable.
#pragma once

#include <cstddef>

#include "compiler/ir/ir.h"
#include "compiler/opt/abstract_heap.h"

namespace cw::opt {

// Whether the instruction only accesses a statically known part of that operand, and does not let
// it escape.
bool may_only_look_inside(const ir::Instruction& instruction, size_t operand);

void unbox_local_objects(ir::Program& program, AbstractHeap& heap);

}  // namespace cw::opt
