// Gives a closure the variables that it would otherwise reach through another closure.
//
// Local functions that call each other capture each other. Once a callee has been inlined, its
// caller reads the callee's captures, and each such read is a chain of loads. This makes it one
// load, and drops the captures that are then unread, so the callee's closure may never be made.
#pragma once

#include "compiler/ir/ir.h"

namespace cw::opt {

void flatten_nested_captures(ir::Program& program);

}  // namespace cw::opt
