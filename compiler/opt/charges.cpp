#include "compiler/opt/charges.h"

#include <utility>

namespace cw::opt {

void merge_charges(ir::Program& program) {
  const ir::Effects shows_clock = ir::effect::kSeesClock | ir::caught_errors(program);
  for (ir::Function& function : program.functions) {
    for (ir::Block& block : function.blocks) {
      ir::Instruction* unseen = nullptr;
      for (ir::Instruction& each : block.instructions) {
        if (each.op == ir::Op::kCharge) {
          if (unseen != nullptr) each.cycles += std::exchange(unseen->cycles, 0);
          unseen = &each;
        } else if ((ir::effects_of(program, each) & shows_clock) != 0) {
          unseen = nullptr;
        }
      }
      block.erase_dropped();
    }
  }
}

}  // namespace cw::opt
