#include "compiler/opt/list_loops.h"

#include <algorithm>

#include "stdlib/iteration.h"

namespace cw::opt {
namespace {

using ir::Instruction;
using ir::Op;
using ir::Operand;
namespace kind = ir::kind;

bool may_write(const ir::Program& program, const Instruction& instruction, ir::Type list) {
  if (instruction.op == Op::kPoll) return false;  // The counted loop has none.
  if ((ir::effects_of(program, instruction) & ir::effect::kWritesTables) == 0) return false;
  if (instruction.op != Op::kSetField && instruction.op != Op::kSetIndex) return true;
  return program.object_sets.overlap(list.tables, instruction.operands.front().type.tables);
}

// What the step would have given at the position `counter`.
std::vector<Instruction> results_at(const Instruction& step, const Operand& counter) {
  const bool is_all = step.op == Op::kAllStep;
  const size_t item = is_all ? 0 : 1;
  const size_t key = is_all ? 1 : 0;
  std::vector<Instruction> given;
  for (size_t i = 0; i < step.results.size(); ++i) {
    Instruction& each =
        given.emplace_back(ir::copy(step.results[i], i == key ? counter : Operand()));
    each.site = step.site;
    each.statement = step.statement;
    if (i != item) continue;
    each.op = Op::kGetIndex;
    each.operands = {step.operands.front(), counter};
    each.operands.front().type = each.operands.front().type.only(kind::kTable);
    each.is_raw = each.is_in_array = true;
  }
  return given;
}

}  // namespace

bool keeps_its_list(const ir::Program& program, std::span<const ir::Block> loop) {
  const Instruction& step = loop.front().instructions.front();
  const ir::Type list = step.operands.front().type;
  if (!list.may_be(kind::kTable) || !step.operands[1].type.may_be(kind::kWhole)) return false;
  return std::ranges::none_of(loop.subspan(1), [&](const ir::Block& block) {
    return std::ranges::any_of(block.instructions, [&](const Instruction& each) {
      return may_write(program, each, list);
    });
  });
}

int32_t cycles_of_step(const Instruction& step) {
  return step.op == Op::kAllStep ? lib::kAllStepCycles : 0;
}

void make_counted(ir::Function& function, std::vector<ir::Block>& loop, Operand count) {
  const Instruction step = loop[1].instructions.front();
  const std::vector<ir::Label> exit_and_body = loop[1].terminator().targets;
  loop.erase(loop.begin() + 1);

  const Operand counter = function.new_operand(kind::kWhole, "position");
  const Operand one = Operand::number(Fixed(1));
  const auto end_with = [&](ir::Block& block, Op op, const Operand& from) {
    Instruction& last = block.terminator();
    last = {.op = op,
            .results = {counter.index},
            .operands = {from, count, one},
            .targets = {exit_and_body.back(), exit_and_body.front()},
            .site = step.site,
            .statement = step.statement};
    if (const int32_t cycles = cycles_of_step(step)) {
      block.instructions.insert(block.instructions.end() - 1,
                                {.op = Op::kCharge, .cycles = cycles, .statement = step.statement});
    }
  };
  loop.front().instructions = {loop.front().terminator()};
  end_with(loop.front(), Op::kForBegin, one);
  end_with(loop.back(), Op::kForNext, counter);
  const std::vector<Instruction> given = results_at(step, counter);
  loop[1].instructions.insert(loop[1].instructions.begin(), given.begin(), given.end());
}

}  // namespace cw::opt
