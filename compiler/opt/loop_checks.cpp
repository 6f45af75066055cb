#include "compiler/opt/loop_checks.h"

#include <algorithm>
#include <map>
#include <set>

namespace cw::opt {
namespace {

using ir::Instruction;

// The kinds that the instruction insists on for this operand, if it has to check. Otherwise none.
ir::Kinds kinds_checked(const Instruction& use, size_t index) {
  const ir::Kinds accepted = use.info().operand(index).accepted;
  const ir::Operand& operand = use.operands[index];
  const bool is_checked = use.is_raw && !use.is_tentative && operand.is_register() &&
                          operand.type.may_be(accepted) && !operand.type.is_within(accepted);
  // A string may be indexed too.
  const bool has_one_test =
      accepted == ir::kind::kNumber ||
      (accepted == ir::kind::kTable && !operand.type.may_be(ir::kind::kString));
  return is_checked && has_one_test ? accepted : 0;
}

template <typename Visit>
void for_each_check(ir::Block& block, Visit visit) {
  for (Instruction& use : block.instructions) {
    for (size_t i = 0; i < use.operands.size(); ++i) {
      if (const ir::Kinds kinds = kinds_checked(use, i); kinds != 0) visit(use.operands[i], kinds);
    }
  }
}

}  // namespace

std::vector<bool> find_sure_blocks(std::span<const ir::Block> loop) {
  std::map<ir::Label, size_t> positions;
  for (size_t position = 0; position < loop.size(); ++position) {
    positions[loop[position].label] = position;
  }
  std::vector<bool> is_sure(loop.size());
  size_t furthest_target = 0;
  for (size_t position = 1; position < loop.size(); ++position) {
    is_sure[position] = position >= furthest_target;
    for (const ir::Label target : loop[position].terminator().targets) {
      if (positions.contains(target))
        furthest_target = std::max(furthest_target, positions[target]);
    }
  }
  return is_sure;
}

std::map<ir::Register, ir::Kinds> find_sure_checks(std::span<ir::Block> loop) {
  const std::vector<bool> is_sure = find_sure_blocks(loop);
  std::map<ir::Register, ir::Kinds> checks;
  for (size_t position = 0; position < loop.size(); ++position) {
    if (!is_sure[position]) continue;
    for_each_check(loop[position],
                   [&](const ir::Operand& each, ir::Kinds kinds) { checks[each.index] = kinds; });
  }
  return checks;
}

std::vector<Instruction> take_out_type_checks(const ir::Function& function,
                                              std::span<ir::Block> loop) {
  std::map<ir::Register, ir::Kinds> checks = find_sure_checks(loop);
  for (const ir::Block& block : loop) {
    for (const Instruction& each : block.instructions) {
      for (const ir::Register result : each.results) {
        checks.erase(result);
      }
    }
  }
  for (ir::Block& block : loop.subspan(1)) {
    for_each_check(block, [&](ir::Operand& operand, ir::Kinds kinds) {
      const auto known = checks.find(operand.index);
      if (known != checks.end() && known->second == kinds) operand.narrow(kinds);
    });
  }
  std::vector<Instruction> tests;
  for (const auto [reg, kinds] : checks) {
    const ir::Operand tested = {
        ir::Operand::Source::kRegister, reg, {function.registers[reg].kinds}};
    const ir::Name type = kinds == ir::kind::kNumber ? ir::Name::kNumber : ir::Name::kTable;
    tests.push_back({.op = ir::Op::kIsType, .operands = {tested}, .name = type});
  }
  return tests;
}

}  // namespace cw::opt
