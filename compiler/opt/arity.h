// Turns open lists of values (see ir/ir.h) into lists of a fixed length, which travel in registers
// and keep their types.
#pragma once

#include "compiler/ir/ir.h"

namespace cw::opt {

// Closes each list that always has the same length, or whose consumer uses only the first few
// values.
void close_open_lists(ir::Program& program);

// Makes each return of an open list return `count` values instead.
void close_returns(ir::Function& function, size_t count);

// Makes each function return just as many values as its callers use, if that number is small.
void trim_results(ir::Program& program);

}  // namespace cw::opt
