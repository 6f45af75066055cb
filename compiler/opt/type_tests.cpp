#include "compiler/opt/type_tests.h"

#include <optional>

#include "compiler/opt/calls.h"

namespace cw::opt {
namespace {

using ir::Instruction;
using ir::Op;

// `call` comes just before `test`, so its argument still has the same value there.
bool compares_type(const ir::Program& program, const Instruction& call, const Instruction& test) {
  const bool asks_type = call.op == Op::kCall && call.operands.size() == 2 &&
                         call.results.size() == 1 && is_builtin(program, call.operands[0], "type");
  return asks_type && test.op == Op::kEqual && test.operands[0].is(call.results[0]) &&
         !call.operands[1].is(call.results[0]);
}

std::optional<ir::Name> type_named_by(const ir::Program& program, const ir::Operand& text) {
  if (text.source != ir::Operand::Source::kString) return std::nullopt;
  for (const auto& [name, kinds] : ir::kTypeNames) {
    if (program.names[lua::index_of(name)] == program.strings[text.index]) return name;
  }
  return std::nullopt;
}

void test_types_in(const ir::Program& program, ir::Block& block) {
  const Instruction* before = nullptr;
  for (Instruction& each : block.instructions) {
    if (before != nullptr && compares_type(program, *before, each)) {
      if (const std::optional<ir::Name> type = type_named_by(program, each.operands[1])) {
        each.op = Op::kIsType;
        each.name = *type;
        each.operands = {before->operands[1]};
      }
    }
    if (each.op != Op::kCharge) before = &each;
  }
}

}  // namespace

void test_types_directly(ir::Program& program) {
  for (ir::Function& function : program.functions) {
    for (ir::Block& block : function.blocks) {
      test_types_in(program, block);
    }
  }
}

}  // namespace cw::opt
