#include "compiler/opt/copying_loops.h"

#include <algorithm>
#include <optional>
#include <set>
#include <span>

#include "compiler/ir/iterator_loops.h"

namespace cw::opt {
namespace {

using ir::Instruction;
using ir::Op;
using ir::Operand;

bool is_among(const Operand& operand, const std::set<ir::Register>& registers) {
  return operand.is_register() && registers.contains(operand.index);
}

// The instruction that does the work of a loop with this step and body, if the loop only copies.
std::optional<Instruction> copy_for(const Instruction& step, const ir::Block& body,
                                    std::span<const ir::Usage> usage) {
  if (step.op != Op::kNextStep || step.results.size() != 2) return std::nullopt;
  std::set<ir::Register> keys = {step.results[0]};
  std::set<ir::Register> values = {step.results[1]};
  auto next = body.instructions.begin();
  for (; next->op == Op::kCopy && usage[next->results[0]].writes == 1; ++next) {
    const bool is_key = is_among(next->operands[0], keys);
    if (!is_key && !is_among(next->operands[0], values)) return std::nullopt;
    (is_key ? keys : values).insert(next->results[0]);
  }
  const std::span<const Instruction> rest(next, body.instructions.end());
  constexpr Op kRest[] = {Op::kSetIndex, Op::kCharge, Op::kPoll, Op::kJump};
  if (!std::ranges::equal(rest, kRest, {}, &Instruction::op)) return std::nullopt;

  const Instruction& store = rest[0];
  const int32_t cycles = rest[1].cycles;
  const Operand& target = store.operands[0];
  const bool copies = store.is_raw && is_among(store.operands[1], keys) &&
                      is_among(store.operands[2], values) && !is_among(target, keys) &&
                      !is_among(target, values);
  if (!copies || cycles < 0) return std::nullopt;
  return Instruction{.op = Op::kCopyEntries,
                     .operands = {step.operands[0], target},
                     .cycles = cycles,
                     .site = step.site,
                     .statement = step.statement};
}

void copy_tables_in(ir::Function& function) {
  const auto is_step = [](const Instruction& each) { return each.op == Op::kNextStep; };
  if (!ir::has_instruction(function, is_step)) return;
  const ir::Flow flow(function);
  const std::vector<ir::Usage> usage = ir::count_usage(function);
  for (size_t head = 1; head < function.blocks.size(); ++head) {
    if (ir::iterator_starts(head, function.blocks, flow, usage).empty() ||
        flow.predecessors(head).back() != head + 1) {
      continue;
    }
    Instruction& step = function.blocks[head].instructions.front();
    std::optional<Instruction> copy = copy_for(step, function.blocks[head + 1], usage);
    if (!copy) continue;
    Operand& walked = step.operands.front();
    walked = function.new_operand(walked.type.kinds | ir::kind::kNil);
    copy->results = {walked.index};
    std::vector<Instruction>& before = function.blocks[head - 1].instructions;
    before.insert(before.end() - 1, *copy);
  }
}

}  // namespace

void copy_tables_at_once(ir::Program& program) {
  for (ir::Function& function : program.functions) {
    copy_tables_in(function);
  }
}

}  // namespace cw::opt
