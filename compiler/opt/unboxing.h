// Keeps a table, a closure or a captured variable in registers, one for each of its parts, if the
// function that makes it only ever looks inside it. It is then never allocated.
//
// A register's parts stand for the latest object that it was given. A table may be copied from one
// register to another, as in `sum = sum + v`, only if nothing changes it after that.
// What needs only a table's metatable is given a stand-in: an empty table with that metatable.
#pragma once

#include <cstddef>

#include "compiler/ir/ir.h"
#include "compiler/opt/abstract_heap.h"

namespace cw::opt {

// Whether the instruction uses parts of that operand that are known now, and lets no one else see
// the object.
bool may_only_look_inside(const ir::Instruction& instruction, size_t operand);

void unbox_local_objects(ir::Program& program, AbstractHeap& heap);

}  // namespace cw::opt
