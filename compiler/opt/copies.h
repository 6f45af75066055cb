// Drops each copy between two registers that are both written in one place only, so that one
// register holds the value. The source cannot change between the copy and a read of it: some path
// would then read the copy before it was written, which the verifier forbids.
#pragma once

#include "compiler/ir/ir.h"

namespace cw::opt {

void propagate_copies_in(ir::Function& function);
void propagate_copies(ir::Program& program);

}  // namespace cw::opt
