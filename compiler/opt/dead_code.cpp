#include "compiler/opt/dead_code.h"

#include <algorithm>
#include <ranges>

#include "compiler/ir/liveness.h"

namespace cw::opt {
namespace {

bool is_dead(const ir::Program& program, const ir::Instruction& instruction,
             const std::vector<ir::Usage>& usage) {
  const auto is_read = [&](ir::Register result) { return usage[result].reads != 0; };
  // What a stand-in writes can be read only through its result.
  const bool is_observable = instruction.op != ir::Op::kStandIn &&
                             ir::are_observable(ir::effects_of(program, instruction));
  return !instruction.info().ends_block() && !instruction.takes_open && !instruction.gives_open &&
         std::ranges::none_of(instruction.results, is_read) && !is_observable;
}

// Backward, so that a chain of dead temporaries goes in one sweep.
void remove_dead_code_in(const ir::Program& program, ir::Function& function) {
  std::vector<ir::Usage> usage = ir::count_usage(function);
  const ir::Flow flow(function);
  for (const size_t position : std::views::reverse(flow.order())) {
    ir::Block& block = function.blocks[position];
    std::vector<ir::Instruction> kept;
    for (ir::Instruction& instruction : std::views::reverse(block.instructions)) {
      if (!is_dead(program, instruction, usage)) {
        kept.push_back(std::move(instruction));
        continue;
      }
      for (const ir::Operand& operand : instruction.operands) {
        if (operand.is_register()) --usage[operand.index].reads;
      }
    }
    std::ranges::reverse(kept);
    block.instructions = std::move(kept);
  }
}

}  // namespace

void remove_dead_code(ir::Program& program) {
  for (ir::Function& function : program.functions) {
    remove_dead_code_in(program, function);
  }
}

}  // namespace cw::opt
