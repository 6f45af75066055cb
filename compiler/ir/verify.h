// Checks the rules that every pass must keep, so that a faulty one is caught where it runs.
//
// Structure
// - A terminator ends each block, and stands nowhere else. Its targets exist, and none is the
// entry.
// - Each instruction has the operands, results and subject that opcodes.def declares.
// - An open list is taken by the next instruction other than a charge.
//
// Definition before use
// - On every path from the entry, a register is written before it is read. Passes rely on this: it
//   means that a register with one write has that write's value wherever it is read.
//
// Types. An operand of type "any" is one that inference has not seen yet, and claims nothing.
// - An operand's type lies within its register's, and within what its opcode requires.
// - What is copied, stored in a global, passed directly or returned fits where it goes.
//
// Facts
// - Each fact stands only on an opcode that can have it.
// - Every table that may come to an access by slot has that field in that slot.
// - Whatever an instruction may run is reached, and has the entry or the body that it is called by.
#pragma once

#include "compiler/ir/ir.h"

namespace cw::ir {

// Throws std::logic_error, which names the function, the instruction and the rule.
void verify(const Program& program);

}  // namespace cw::ir
