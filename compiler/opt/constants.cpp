#include "compiler/opt/constants.h"

#include <optional>

#include "compiler/ir/liveness.h"
#include "runtime/lua/arithmetic.h"

namespace cw::opt {
namespace {

using ir::Op;
using ir::Operand;

// Each pass carries a constant through one more global, as in `w=8 h=w*2`.
constexpr int kPasses = 3;

class Assignments {
 public:
  explicit Assignments(size_t size) : counts_(size), values_(size) {}

  void count(uint32_t variable, uint32_t writes = 1) { counts_[variable] += writes; }

  void note_value(uint32_t variable, const Operand& value) {
    if (counts_[variable] == 1 && value.is_constant()) values_[variable] = value;
  }

  const std::optional<Operand>& constant(uint32_t variable) const { return values_[variable]; }

 private:
  std::vector<uint32_t> counts_;
  std::vector<std::optional<Operand>> values_;
};

// Program::strings has no duplicates, so strings can be compared by index.
std::optional<Operand> fold_equality(const Operand& a, const Operand& b) {
  if (!a.is_scalar_constant() || !b.is_scalar_constant()) return std::nullopt;
  return Operand::boolean(a.is_same_as(b));
}

std::optional<Operand> fold(const ir::Instruction& instruction, const Assignments& globals) {
  if (instruction.op == Op::kGetGlobal && instruction.is_initialised)
    return globals.constant(instruction.index);
  if (instruction.op == Op::kEqual)
    return fold_equality(instruction.operands[0], instruction.operands[1]);
  if (instruction.op != Op::kArithmetic || lua::is_peek(instruction.name)) return std::nullopt;
  const std::optional<Fixed> a = instruction.operands.front().constant_number();
  const std::optional<Fixed> b = instruction.operands.back().constant_number();
  if (!a || !b) return std::nullopt;
  return Operand::number(lua::compute(instruction.name, *a, *b));
}

void propagate(ir::Function& function, Assignments& globals) {
  const std::vector<ir::Usage> usage = ir::count_usage(function);
  Assignments registers(usage.size());
  for (ir::Register reg = 0; reg < usage.size(); ++reg) {
    registers.count(reg, usage[reg].writes);
  }
  ir::for_each_in_flow_order(function, ir::Flow(function), [&](ir::Instruction& instruction) {
    for (Operand& operand : instruction.operands) {
      // An operand with no kinds follows an instruction that always raises. Giving it a constant's
      // type would contradict the types around it.
      if (operand.is_register() && operand.type.kinds != 0)
        operand = registers.constant(operand.index).value_or(operand);
    }
    if (const std::optional<Operand> folded = fold(instruction, globals)) {
      instruction.become_copy_of(*folded);
    }
    if (instruction.op == Op::kCopy)
      registers.note_value(instruction.results[0], instruction.operands[0]);
    if (instruction.op == Op::kSetGlobal)
      globals.note_value(instruction.index, instruction.operands[0]);
  });
}

}  // namespace

ir::Operand string_operand(ir::Program& program, const std::string& text) {
  const auto index = std::ranges::find(program.strings, text) - program.strings.begin();
  if (index == std::ssize(program.strings)) program.strings.push_back(text);
  return ir::Operand::string(static_cast<uint32_t>(index));
}

void propagate_constants(ir::Program& program) {
  Assignments globals(program.globals.size());
  for (const ir::Function& function : program.functions) {
    ir::for_each_instruction(function, [&](const ir::Instruction& instruction) {
      if (instruction.op == Op::kSetGlobal) globals.count(instruction.index);
    });
  }
  for (int pass = 0; pass < kPasses; ++pass) {
    for (ir::Function& function : program.functions) {
      propagate(function, globals);
    }
  }
}

}  // namespace cw::opt
