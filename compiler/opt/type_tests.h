// Makes `type(x)=="table"` a test of x's own tag, from which inference learns what x is on each
// side. The call of `type` stays until dead_code.h finds that nothing else reads its result.
#pragma once

#include "compiler/ir/ir.h"

namespace cw::opt {

void test_types_directly(ir::Program& program);

}  // namespace cw::opt
