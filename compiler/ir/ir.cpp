#include "compiler/ir/ir.h"

#include <algorithm>

namespace cw::ir {

const Builtin* only_builtin(const Program& program, const Instruction& call) {
  if (!call.info().is_call || call.takes_open) return nullptr;
  const Type& callee = call.operands.front().type;
  const std::span<const Object> functions = program.object_sets[callee.functions];
  if (callee.may_be(kind::kTable) || functions.size() != 1 ||
      functions.front().origin != Object::Origin::kBuiltin) {
    return nullptr;
  }
  return &specialise(functions.front().index, call.operands.size() - 1);
}

bool is_slow_arithmetic(const Instruction& instruction) {
  if (instruction.op != Op::kArithmetic) return false;
  const Name name = instruction.name;
  const bool divides = name == Name::kDivide || name == Name::kFloorDivide || name == Name::kModulo;
  return name == Name::kPower || (divides && instruction.operands.back().is_register());
}

Kinds kinds_named(Name type_name) {
  return std::ranges::find(kTypeNames, type_name, &std::pair<Name, Kinds>::first)->second;
}

}  // namespace cw::ir
