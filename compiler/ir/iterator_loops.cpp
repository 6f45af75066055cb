#include "compiler/ir/iterator_loops.h"

#include <algorithm>
#include <ranges>

namespace cw::ir {
namespace {

// What the step's operands after the sequence hold at first. Empty if it is no step.
std::vector<Operand> first_state(Op step) {
  if (step == Op::kAllStep) return {Operand::number(Fixed(1)), Operand()};
  if (step == Op::kNextStep) return {Operand()};
  if (step == Op::kInextStep) return {Operand::number(Fixed())};
  return {};
}

// The copy of `first` into `state`, provided that the loop's step is the only other write.
const Instruction* find_start(const Block& entrance, const Operand& state, const Operand& first,
                              std::span<const Usage> usage) {
  if (!state.is_register() || usage[state.index].writes != 2) return nullptr;
  for (const Instruction& each : std::views::reverse(entrance.instructions)) {
    if (each.op != Op::kCopy || each.results.front() != state.index) continue;
    return each.operands.front().is_same_as(first) ? &each : nullptr;
  }
  return nullptr;
}

}  // namespace

std::vector<const Instruction*> iterator_starts(size_t head, std::span<const Block> blocks,
                                                const Flow& flow, std::span<const Usage> usage) {
  const std::vector<Instruction>& own = blocks[head].instructions;
  const Flow::Blocks& sources = flow.predecessors(head);
  const auto only_jumps = [&](size_t block) { return blocks[block].terminator().op == Op::kJump; };
  if (own.size() != 3 || own[1].op != Op::kIsNil || own[2].op != Op::kBranch ||
      sources.size() != 2 || sources.front() != head - 1 || sources.back() <= head ||
      !std::ranges::all_of(sources, only_jumps) || flow.successors(head).back() != head + 1) {
    return {};
  }
  std::vector<const Instruction*> starts;
  for (const Operand& first : first_state(own.front().op)) {
    const Operand& state = own.front().operands[1 + starts.size()];
    starts.push_back(find_start(blocks[head - 1], state, first, usage));
    if (starts.back() == nullptr) return {};
  }
  return starts;
}

}  // namespace cw::ir
