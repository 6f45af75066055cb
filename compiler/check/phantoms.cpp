#include "compiler/check/phantoms.h"

#include <algorithm>
#include <span>

namespace cw::check {

Phantoms::Phantoms(const ir::Program& program)
    : program_(program), is_passed_some_(program.functions.size()) {
  for (ir::FunctionId id = 0; id < program.functions.size(); ++id) {
    bool tests_types = false;
    ir::for_each_instruction(program.functions[id], [&](const ir::Instruction& instruction) {
      tests_types = tests_types || asks_for_type(instruction);
    });
    registers_.emplace_back(program.functions[id].registers.size(), tests_types);
    untraced_.push_back(id);
  }
  while (!untraced_.empty()) {
    const ir::FunctionId next = untraced_.back();
    untraced_.pop_back();
    trace(next);
  }
}

std::optional<ir::Object> Phantoms::only_callee(const ir::Instruction& call) const {
  if (call.op != ir::Op::kCall) return std::nullopt;
  const std::span<const ir::Object> callees = program_.object_sets[call.operands[0].type.functions];
  return callees.size() == 1 ? std::optional(callees.front()) : std::nullopt;
}

bool Phantoms::asks_for_type(const ir::Instruction& instruction) const {
  const std::optional<ir::Object> callee = only_callee(instruction);
  return callee && callee->origin == ir::Object::Origin::kBuiltin &&
         ir::builtins()[callee->index].name == "type";
}

void Phantoms::trace(ir::FunctionId function) {
  const auto is_phantom = [&](const ir::Operand& operand) { return may_hold(function, operand); };
  ir::for_each_instruction(program_.functions[function], [&](const ir::Instruction& instruction) {
    const bool takes_one = std::ranges::any_of(instruction.operands, is_phantom);
    const bool gives_item =
        instruction.op == ir::Op::kGetIndex || instruction.op == ir::Op::kIterate;
    for (const ir::Register result : instruction.results) {
      const bool is_always_nil =
          program_.functions[function].registers[result].kinds == ir::kind::kNil;
      if ((gives_item && is_always_nil) || (takes_one && instruction.op == ir::Op::kCopy)) {
        registers_[function][result] = true;
      }
    }
    const std::optional<ir::Object> callee = only_callee(instruction);
    if (!takes_one && callee && callee->origin == ir::Object::Origin::kFunction) return;
    for (const ir::FunctionId started : instruction.may_run) {
      pass_to(started);
    }
  });
}

void Phantoms::pass_to(ir::FunctionId callee) {
  if (is_passed_some_[callee]) return;
  is_passed_some_[callee] = true;
  for (const ir::Register parameter : program_.functions[callee].parameters) {
    registers_[callee][parameter] = true;
  }
  untraced_.push_back(callee);
}

}  // namespace cw::check
