#include "compiler/ir/verify.h"

#include <stdexcept>
#include <string>
#include <vector>

namespace cw::ir {
namespace {

void verify(const Function& function) {
  const auto require = [&](bool holds, const char* rule) {
    if (!holds) throw std::logic_error("bad IR in " + function.name + ": " + rule);
  };
  std::vector<bool> is_placed(function.label_count);
  for (const Block& block : function.blocks) {
    require(!is_placed.at(block.label), "a label is placed once");
    is_placed[block.label] = true;
  }
  for (const Block& block : function.blocks) {
    require(!block.instructions.empty(), "a block is not empty");
    bool list_is_open = false;
    for (const Instruction& instruction : block.instructions) {
      const bool is_last = &instruction == &block.terminator();
      require((instruction.op >= Op::kJump) == is_last, "a terminator ends each block");
      for (const Label target : instruction.targets) {
        require(is_placed.at(target), "a jump has a target");
        require(target != function.blocks.front().label, "nothing jumps to the entry");
      }
      for (const Operand& operand : instruction.operands) {
        require(!operand.is_register() || operand.index < function.registers.size(),
                "an operand's register exists");
      }
      if (instruction.op == Op::kCharge) continue;
      require(instruction.takes_open == list_is_open, "an open list is taken at once");
      require(!instruction.gives_open || instruction.results.empty(), "results are open or fixed");
      require(instruction.tail != Tail::kBounces || instruction.gives_open, "a bounce is open");
      list_is_open = instruction.gives_open;
    }
  }
}

}  // namespace

void verify(const Program& program) {
  for (const Function& function : program.functions) {
    verify(function);
  }
}

}  // namespace cw::ir
