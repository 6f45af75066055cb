#include "compiler/opt/iterators.h"

#include <algorithm>
#include <unordered_map>

#include "compiler/opt/calls.h"

namespace cw::opt {
namespace {

using ir::Instruction;
using ir::Op;
using ir::Operand;

// Whether `call` is the `all(t)` whose three results are the state of the generic `for` at `step`.
bool starts_all_loop(const ir::Program& program, const Instruction& call, const Instruction& step) {
  const auto is_result = [](ir::Register result, const Operand& operand) {
    return operand.is(result);
  };
  return call.op == Op::kCall && !call.takes_open &&
         is_builtin(program, call.operands.front(), "all") &&
         std::ranges::equal(call.results, step.operands, is_result);
}

void inline_all(ir::Function& function, std::vector<Instruction>& block, size_t at,
                Instruction& step) {
  Instruction& call = block[at];
  const std::vector<ir::Register> state = call.results;
  // The registers now hold the sequence, the index and the item, so their types no longer apply.
  for (size_t i = 0; i < state.size(); ++i) {
    function.registers[state[i]].kinds = ir::kind::kAny;
    step.operands[i] = Operand::of(state[i]);
  }
  const Operand sequence = call.operands.size() > 1 ? call.operands[1] : Operand();
  call = {.op = Op::kAllBegin,
          .results = {state[0]},
          .operands = {sequence},
          .site = call.site,
          .statement = call.statement};
  block.insert(block.begin() + static_cast<ptrdiff_t>(at) + 1,
               {ir::copy(state[1], Operand::number(Fixed(1))), ir::copy(state[2], {})});
  step.op = Op::kAllStep;
  step.is_raw = false;
  step.results.insert(step.results.begin() + 1, state[1]);
}

void inline_iterators_in(const ir::Program& program, ir::Function& function) {
  // A loop's step comes first in its block, so it stays in place as instructions are inserted.
  std::unordered_map<ir::Register, ir::Block*> loops;
  for (ir::Block& block : function.blocks) {
    Instruction& step = block.instructions.front();
    if (step.op != Op::kIterate) continue;
    const bool is_next = is_builtin(program, step.operands.front(), "next");
    if (is_next || is_builtin(program, step.operands.front(), "inext")) {
      step.op = is_next ? Op::kNextStep : Op::kInextStep;
      step.operands.erase(step.operands.begin());
    } else if (step.operands.front().is_register()) {
      loops[step.operands.front().index] = &block;
    }
  }
  for (ir::Block& block : function.blocks) {
    for (size_t at = 0; at < block.instructions.size(); ++at) {
      const Instruction& call = block.instructions[at];
      const auto loop = call.results.empty() ? loops.end() : loops.find(call.results.front());
      if (loop == loops.end() ||
          !starts_all_loop(program, call, loop->second->instructions.front()))
        continue;
      Instruction step = loop->second->instructions.front();
      inline_all(function, block.instructions, at, step);
      loop->second->instructions.front() = step;
    }
  }
}

}  // namespace

void inline_iterators(ir::Program& program) {
  for (ir::Function& function : program.functions) {
    inline_iterators_in(program, function);
  }
}

}  // namespace cw::opt
