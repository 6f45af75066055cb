#include "compiler/opt/optimise.h"

#include "compiler/ir/verify.h"

namespace cw::opt {

void optimise(ir::Program& program) {
  program.is_optimised = true;
  ir::verify(program);
}

}  // namespace cw::opt
