#include "compiler/opt/string_builders.h"

#include <algorithm>
#include <set>
#include <span>
#include <utility>

#include "compiler/ir/liveness.h"

namespace cw::opt {
namespace {

using ir::Instruction;
using ir::Op;
using ir::Operand;
using ir::Register;

// How far a multiple assignment may carry a value before it stores it.
constexpr size_t kFarthestStore = 8;

bool reads(std::span<const Operand> operands, Register reg) {
  return std::ranges::any_of(operands, [reg](const Operand& each) { return each.is(reg); });
}

// The copy of `value` back into `variable`, if that is the next thing in the block to touch the
// variable.
Instruction* store_back(std::span<Instruction> later, Register value, Register variable) {
  for (Instruction& each : later.first(std::min(later.size(), kFarthestStore))) {
    const bool writes = std::ranges::count(each.results, variable) != 0;
    if (writes && each.op == Op::kCopy && reads(each.operands, value)) return &each;
    if (writes || reads(each.operands, variable)) break;
  }
  return nullptr;
}

// Returns the registers that may hold a draft.
std::set<Register> make_appends(ir::Function& function) {
  const std::vector<ir::Usage> usage = ir::count_usage(function);
  std::set<Register> builders;
  for (ir::Block& block : function.blocks) {
    for (size_t at = 0; at < block.instructions.size(); ++at) {
      Instruction& concat = block.instructions[at];
      if (concat.op != Op::kConcat || !concat.is_raw || !concat.operands[0].is_register()) continue;
      const Register variable = concat.operands[0].index;
      Register& result = concat.results.front();
      if (reads(std::span(concat.operands).subspan(1), variable)) continue;
      if (result != variable) {
        // With any other write or read, the value has to stay in a register of its own.
        if (usage[result] != ir::Usage{.writes = 1, .reads = 1}) continue;
        Instruction* store =
            store_back(std::span(block.instructions).subspan(at + 1), result, variable);
        if (store == nullptr) continue;
        result = variable;
        block.instructions.erase(block.instructions.begin() + (store - block.instructions.data()));
      }
      concat.op = Op::kAppend;
      builders.insert(variable);
    }
  }
  return builders;
}

bool can_read_a_draft(const Instruction& use) {
  return use.op == Op::kAppend || use.op == Op::kLength || (use.op == Op::kConcat && use.is_raw);
}

void intern_before_uses(ir::Function& function, ir::Block& block,
                        const std::set<Register>& builders) {
  std::vector<Instruction>& done = block.instructions;
  size_t place = 0;  // Nothing may come between an open list's giver and its taker.
  for (Instruction& use : std::exchange(done, {})) {
    if (!use.takes_open && use.op != Op::kCharge) place = done.size();
    for (const Operand& operand : use.operands) {
      if (!operand.is_register() || !builders.contains(operand.index) || can_read_a_draft(use) ||
          !operand.type.may_be(ir::kind::kString)) {
        continue;
      }
      const Operand whole = {
          operand.source, operand.index, {function.registers[operand.index].kinds}};
      done.insert(done.begin() + static_cast<ptrdiff_t>(place),
                  {.op = Op::kIntern, .results = {operand.index}, .operands = {whole}});
    }
    done.push_back(std::move(use));
  }
}

}  // namespace

void build_strings_in_place(ir::Program& program) {
  for (ir::Function& function : program.functions) {
    const std::set<Register> builders = make_appends(function);
    if (builders.empty()) continue;
    for (ir::Block& block : function.blocks) {
      intern_before_uses(function, block, builders);
    }
  }
}

}  // namespace cw::opt
