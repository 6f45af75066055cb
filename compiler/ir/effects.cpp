#include "compiler/ir/effects.h"

#include <algorithm>

#include "compiler/ir/ir.h"
#include "runtime/lua/arithmetic.h"

namespace cw::ir {
namespace {

struct Conflict {
  Effects one;
  Effects others;
};

// An error conflicts with writes, since `coresume` may catch it and the cart then sees what was
// done before it.
constexpr Conflict kConflicts[] = {
    {effect::kWritesTables, effect::kReadsTables | effect::kWritesTables},
    {effect::kWritesVariables, effect::kReadsVariables | effect::kWritesVariables},
    {effect::kWritesMachine, effect::kReadsMachine | effect::kWritesMachine},
    {effect::kCharges, effect::kSeesClock},
    {effect::kRaises, effect::kRaises | effect::kWrites | effect::kCharges},
    {effect::kUsesScratch, effect::kUsesScratch},
};

Effects effects_of_level(lib::Effects level) {
  using namespace effect;
  constexpr Effects kOfReading = kReadsTables | kReadsMachine;
  constexpr Effects kOfMachine =
      kOfReading | kWritesMachine | kWritesTables | kAllocates | kCharges | kUsesScratch;
  switch (level) {
    case lib::Effects::kPure:
      return 0;
    case lib::Effects::kReads:
      return kOfReading;
    case lib::Effects::kRam:
      return kOfReading | kWritesMachine;
    case lib::Effects::kMachine:
      return kOfMachine;
    case lib::Effects::kRaises:
      return kOfMachine | kRaises;
    case lib::Effects::kClock:
    case lib::Effects::kCallsLua:
      break;
  }
  return kAnything;
}

Effects effects_of_builtin(const Builtin& builtin) {
  return effects_of_level(builtin.effects) | (builtin.cycles != 0 ? effect::kCharges : 0) |
         (builtin.result == Passing::kResults ? effect::kUsesScratch : 0);
}

}  // namespace

Effects effects_of(const Program& program, const Instruction& instruction) {
  const OpInfo& info = instruction.info();
  if (info.has_metamethod && !instruction.is_raw && !instruction.only_reads)
    return effect::kAnything;

  const Builtin* builtin = only_builtin(program, instruction);
  Effects effects = builtin == nullptr ? info.effects : effects_of_builtin(*builtin);
  if (instruction.only_reads) effects = effect::kReadsTables;
  for (size_t i = 0; i < instruction.operands.size() && !instruction.is_tentative; ++i) {
    if (!instruction.operands[i].type.is_within(info.operand(i).accepted))
      effects |= effect::kRaises;
  }
  if (instruction.takes_open || instruction.gives_open) effects |= effect::kUsesScratch;
  if (instruction.borrows_draft) effects |= effect::kReadsVariables;
  if (instruction.op == Op::kArithmetic && lua::is_peek(instruction.name))
    effects |= effect::kReadsMachine;
  return effects;
}

Effects caught_errors(const Program& program) {
  return program.has_coroutines ? effect::kRaises : 0;
}

bool must_keep_order(Effects first, Effects second) {
  return std::ranges::any_of(kConflicts, [&](const Conflict& conflict) {
    return ((first & conflict.one) != 0 && (second & conflict.others) != 0) ||
           ((second & conflict.one) != 0 && (first & conflict.others) != 0);
  });
}

}  // namespace cw::ir
