#include "compiler/ir/frame_size.h"

namespace cw::ir {

bool is_too_big_to_optimise(const Function& function) {
  constexpr size_t kMostInstructions = 12000;
  size_t instructions = 0;
  for (const Block& block : function.blocks) {
    instructions += block.instructions.size();
  }
  return instructions > kMostInstructions;
}

size_t frame_size(const Program& program, const Function& function) {
  // Unoptimised, every C++ temporary has a slot of its own.
  const bool shares_slots = program.is_optimised && !is_too_big_to_optimise(function);
  const size_t per_instruction = shares_slots ? 0 : 64;
  const size_t per_value = shares_slots ? 4 : 32;
  size_t bytes = 256 + 16 * function.parameters.size();
  for_each_instruction(function, [&](const Instruction& instruction) {
    if (instruction.op == Op::kCharge || instruction.op == Op::kJump) return;
    bytes +=
        per_instruction + per_value * (instruction.operands.size() + instruction.results.size());
    if (instruction.operands.size() > 3) bytes += 8 * instruction.operands.size();
  });
  return bytes;
}

}  // namespace cw::ir
