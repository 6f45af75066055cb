#include "compiler/ir/function_size.h"

namespace cw::ir {

size_t instruction_count(const Function& function) {
  size_t count = 0;
  for (const Block& block : function.blocks) {
    count += block.instructions.size();
  }
  return count;
}

size_t code_size(const Function& function) {
  size_t size = 0;
  for_each_instruction(function, [&](const Instruction& each) {
    if (!each.info().is_free) ++size;
  });
  return size;
}

size_t code_size(const Program& program) {
  size_t size = 0;
  for (const Function& function : program.functions) {
    size += code_size(function);
  }
  return size;
}

bool is_too_big_to_optimise(const Function& function) {
  constexpr size_t kMostInstructions = 12000;
  return instruction_count(function) > kMostInstructions;
}

bool is_long(const Function& function) {
  constexpr size_t kMostValues = 400;
  size_t values = 0;
  for_each_instruction(function, [&](const Instruction& instruction) {
    values += instruction.operands.size() + instruction.results.size();
  });
  return values > kMostValues || is_too_big_to_optimise(function);
}

}  // namespace cw::ir
