// Keeps a table, a closure or a captured variable in registers, one for each of its parts, if the
// function that makes it only ever looks inside it. It is then never allocated.
//
// The object must have one register, written in one place, so that every use means the latest one.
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
