#include "compiler/bench/probes.h"

#include <optional>
#include <utility>

#include "runtime/lua/probe.h"

namespace cw::bench {
namespace {

using ir::Op;
using lua::Probe;

// Another coroutine may have run by the time such a call returns.
bool may_run_lua(const ir::Instruction& call) {
  const ir::Operand& callee = call.operands.front();
  return callee.source != ir::Operand::Source::kBuiltin ||
         ir::builtins()[callee.index].effects == lib::Effects::kCallsLua;
}

std::optional<Probe> probe_after(const ir::Instruction& instruction) {
  switch (instruction.op) {
    case Op::kNewTable:
      return Probe::kNewTable;
    case Op::kNewClosure:
      return Probe::kNewClosure;
    case Op::kConcat:
      return Probe::kNewString;
    case Op::kCall:
    case Op::kIterate:
      if (instruction.tail == ir::Tail::kBounces) return Probe::kTailCall;
      return may_run_lua(instruction) ? std::optional(Probe::kAfterCall) : std::nullopt;
    default:
      return std::nullopt;
  }
}

// Nothing is owed at a call or a return. At an allocation the place does not change, so it does
// not matter what is.
void add_probes(ir::Block& block) {
  const auto add = [&](Probe kind) {
    block.instructions.push_back({.op = Op::kProbe, .index = lua::probe_number(kind)});
  };
  bool has_left = false;
  for (ir::Instruction& instruction : std::exchange(block.instructions, {})) {
    if (instruction.op == Op::kReturn && !has_left) add(Probe::kLeave);
    const std::optional<Probe> after = probe_after(instruction);
    block.instructions.push_back(std::move(instruction));
    if (after) add(*after);
    has_left = has_left || after == Probe::kTailCall;
  }
}

}  // namespace

void add_placeless_probes(ir::Program& program) {
  for (ir::Function& function : program.functions) {
    for (ir::Block& block : function.blocks) {
      add_probes(block);
    }
  }
}

}  // namespace cw::bench
