#include "compiler/opt/numeric_strings.h"

#include <optional>

#include "runtime/lua/numerals.h"

namespace cw::opt {
namespace {

void convert_arguments(const ir::Program& program, ir::Instruction& call) {
  const ir::Builtin* builtin = ir::only_builtin(program, call);
  if (builtin == nullptr) return;
  for (size_t i = 0; i < builtin->parameters.size() && i + 1 < call.operands.size(); ++i) {
    const ir::Passing passing = builtin->parameters[i];
    const bool wants_number = passing == ir::Passing::kFixed || passing == ir::Passing::kInt ||
                              builtin->model == lib::Model::kRnd;
    ir::Operand& argument = call.operands[i + 1];
    if (!wants_number || argument.source != ir::Operand::Source::kString) continue;
    if (const std::optional<Fixed> number = lua::parse_number(program.strings[argument.index]))
      argument = ir::Operand::number(*number);
  }
}

}  // namespace

void convert_numeric_strings(ir::Program& program) {
  for (ir::Function& function : program.functions) {
    ir::for_each_instruction(function,
                             [&](ir::Instruction& each) { convert_arguments(program, each); });
  }
}

}  // namespace cw::opt
