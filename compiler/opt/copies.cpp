#include "compiler/opt/copies.h"

#include <numeric>

#include "compiler/ir/liveness.h"

namespace cw::opt {

void propagate_copies_in(ir::Function& function) {
  const std::vector<ir::Usage> usage = ir::count_usage(function);
  std::vector<ir::Register> sources(function.registers.size());
  std::iota(sources.begin(), sources.end(), 0);
  const auto take_out = [&](const ir::Instruction& copy) {
    if (copy.op != ir::Op::kCopy || !copy.operands.front().is_register()) return false;
    const ir::Register to = copy.results.front();
    const ir::Register from = copy.operands.front().index;
    if (usage[to].writes != 1 || usage[from].writes != 1) return false;
    sources[to] = sources[from];
    std::string& name = function.registers[sources[to]].name;
    if (name.empty()) name = function.registers[to].name;
    return true;
  };
  for (ir::Block& block : function.blocks) {
    std::erase_if(block.instructions, take_out);
  }
  ir::for_each_instruction(function, [&](ir::Instruction& instruction) {
    for (ir::Operand& operand : instruction.operands) {
      while (operand.is_register() && sources[operand.index] != operand.index) {
        operand.index = sources[operand.index];
        // An inlined parameter's type covers every caller, and the argument's may be narrower.
        operand.narrow(function.registers[operand.index].kinds);
      }
    }
  });
}

void propagate_copies(ir::Program& program) {
  for (ir::Function& function : program.functions) {
    propagate_copies_in(function);
  }
}

}  // namespace cw::opt
