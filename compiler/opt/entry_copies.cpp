#include "compiler/opt/entry_copies.h"

#include "compiler/ir/liveness.h"

namespace cw::opt {
namespace {

using ir::Instruction;
using ir::Op;

// Maps the copy into `k` at the top of each `pairs` loop's body to the loop's kNextStep.
std::map<const Instruction*, const Instruction*> find_loop_keys(const ir::Function& function,
                                                                const ir::Flow& flow) {
  std::map<const Instruction*, const Instruction*> steps;
  for (const size_t block : flow.order()) {
    if (flow.predecessors(block).size() != 1) continue;
    const std::vector<Instruction>& head =
        function.blocks[flow.predecessors(block).front()].instructions;
    const Instruction& first = function.blocks[block].instructions.front();
    const bool only_steps =
        head.size() == 3 && head[0].op == Op::kNextStep && head[1].op == Op::kIsNil;
    if (only_steps && first.op == Op::kCopy && first.operands.front().is(head[0].results.front()))
      steps[&first] = head.data();
  }
  return steps;
}

bool is_value_of(const Instruction& step, const ir::Definitions& definitions, ir::Operand value) {
  if (const Instruction* copy = definitions.of(value, Op::kCopy)) value = copy->operands.front();
  return definitions.of(value, Op::kNextStep) == &step && step.results.size() > 1 &&
         value.is(step.results[1]);
}

}  // namespace

EntryCopies find_entry_copies(const ir::Function& function, const ir::Flow& flow) {
  const std::map<const Instruction*, const Instruction*> steps = find_loop_keys(function, flow);
  if (steps.empty()) return {};
  const ir::Definitions definitions(function);
  EntryCopies copies;
  ir::for_each_instruction(function, [&](const Instruction& store) {
    if (store.op != Op::kSetIndex) return;
    const auto key = steps.find(definitions.of(store.operands[1], Op::kCopy));
    if (key != steps.end())
      copies[&store] = {key->second, is_value_of(*key->second, definitions, store.operands[2])};
  });
  return copies;
}

}  // namespace cw::opt
