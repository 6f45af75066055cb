#include "compiler/ir/liveness.h"

#include <algorithm>

namespace cw::ir {

std::vector<Usage> count_usage(const Function& function) {
  std::vector<Usage> usage(function.registers.size());
  for (const Register parameter : function.parameters) {
    ++usage[parameter].writes;
  }
  for_each_instruction(function, [&](const Instruction& instruction) {
    for (const Register result : instruction.results) {
      ++usage[result].writes;
    }
    for (const Operand& operand : instruction.operands) {
      if (operand.is_register()) ++usage[operand.index].reads;
    }
  });
  return usage;
}

// Register by register, so that the cost is the total length of the live ranges.
std::vector<std::vector<Register>> live_on_entry(const Function& function, const Flow& flow) {
  std::vector<std::vector<size_t>> readers(function.registers.size());
  std::vector<std::vector<size_t>> writers(function.registers.size());
  for (size_t block = 0; block < function.blocks.size(); ++block) {
    for (const Instruction& instruction : function.blocks[block].instructions) {
      for (const Operand& operand : instruction.operands) {
        if (!operand.is_register()) continue;
        const std::vector<size_t>& written = writers[operand.index];
        if (written.empty() || written.back() != block) readers[operand.index].push_back(block);
      }
      for (const Register result : instruction.results) {
        writers[result].push_back(block);
      }
    }
  }

  std::vector<std::vector<Register>> live(function.blocks.size());
  for (Register reg = 0; reg < function.registers.size(); ++reg) {
    std::vector<size_t>& pending = readers[reg];
    while (!pending.empty()) {
      const size_t block = pending.back();
      pending.pop_back();
      if (!live[block].empty() && live[block].back() == reg) continue;
      live[block].push_back(reg);
      for (const size_t source : flow.predecessors(block)) {
        if (!std::ranges::binary_search(writers[reg], source)) pending.push_back(source);
      }
    }
  }
  return live;
}

Definitions::Definitions(const Function& function)
    : usage_(count_usage(function)), writers_(usage_.size()) {
  for_each_instruction(function, [this](const Instruction& each) {
    for (const Register result : each.results) {
      if (usage_[result].writes == 1) writers_[result] = &each;
    }
  });
}

const Instruction* Definitions::of(const Operand& operand, Op op) const {
  const Instruction* writer = operand.is_register() ? writers_[operand.index] : nullptr;
  return writer != nullptr && writer->op == op ? writer : nullptr;
}

}  // namespace cw::ir
