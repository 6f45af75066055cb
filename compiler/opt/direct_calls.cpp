#include "compiler/opt/direct_calls.h"

#include "compiler/opt/calls.h"

namespace cw::opt {
namespace {

using ir::Object;
using ir::Operand;

constexpr size_t kMostFixedResults = 8;

std::optional<Object> only_callee(const ir::Program& program, AbstractHeap& heap,
                                  const ir::Instruction& call) {
  if (!is_call(call) || call.tail == ir::Tail::kBounces) return std::nullopt;
  const ir::Type type = call.operands.front().type;
  const std::span<const Object> functions = program.object_sets[type.functions];
  if (functions.size() != 1 || heap.handlers(type, ir::Name::kCall).kinds != 0) return std::nullopt;
  const Object only = functions.front();
  // If the call never runs, inference may not have reached the function, and `may_run` is empty.
  const bool is_lua = only.origin == Object::Origin::kFunction && !call.may_run.empty();
  return is_lua || only.origin == Object::Origin::kBuiltin ? std::optional(only) : std::nullopt;
}

void resolve(ir::Program& program, AbstractHeap& heap, ir::Instruction& instruction) {
  instruction.callee = only_callee(program, heap, instruction);
  const bool calls_lua =
      instruction.callee && instruction.callee->origin == Object::Origin::kFunction;
  for (const ir::FunctionId id : instruction.may_run) {
    (calls_lua ? program.functions[id].is_called_directly : program.functions[id].needs_entry) =
        true;
  }
  if (!instruction.callee || instruction.operands.front().type.kinds != ir::kind::kFunction) return;
  // The function value is no longer needed, unless for its captures.
  const uint32_t index = instruction.callee->index;
  Operand& callee = instruction.operands.front();
  if (calls_lua && !program.functions[index].captures.empty()) return;
  callee = {calls_lua ? Operand::Source::kFunction : Operand::Source::kBuiltin, index, callee.type};
}

std::optional<std::vector<ir::Kinds>> fixed_results(const ir::Function& function) {
  std::optional<std::vector<ir::Kinds>> results;
  for (const ir::Block& block : function.blocks) {
    const ir::Instruction& last = block.terminator();
    if (last.op != ir::Op::kReturn) continue;
    const size_t count = last.operands.size();
    if (last.takes_open || count > kMostFixedResults || (results && results->size() != count))
      return std::nullopt;
    if (!results) results.emplace(count);
    for (size_t i = 0; i < count; ++i) {
      (*results)[i] |= last.operands[i].type.kinds;
    }
  }
  return results.value_or(std::vector<ir::Kinds>());
}

}  // namespace

void make_calls_direct(ir::Program& program, AbstractHeap& heap) {
  for (ir::Function& function : program.functions) {
    function.needs_entry = &function == &program.functions[ir::kMain];
    function.results = fixed_results(function);
  }
  for (ir::Function& function : program.functions) {
    ir::for_each_instruction(function,
                             [&](ir::Instruction& each) { resolve(program, heap, each); });
  }
}

}  // namespace cw::opt
