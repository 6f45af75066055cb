#include "compiler/opt/shared_tables.h"

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

#include "compiler/ir/liveness.h"
#include "compiler/ir/loops.h"

namespace cw::opt {
namespace {

using ir::Instruction;
using ir::Op;

bool only_reads_its_first_operand(const ir::Program& program, const Instruction& use) {
  constexpr Op kReaders[] = {Op::kGetField, Op::kGetIndex, Op::kLength,
                             Op::kAllStep,  Op::kNextStep, Op::kInextStep};
  constexpr std::string_view kReadingBuiltins[] = {"rnd", "unpack", "count", "pal"};
  const ir::Builtin* builtin = ir::only_builtin(program, use);
  return builtin != nullptr ? std::ranges::count(kReadingBuiltins, builtin->name) != 0
                            : std::ranges::count(kReaders, use.op) != 0;
}

// For each register: whether a table in it might be changed, kept or compared.
std::vector<bool> find_escapes(const ir::Program& program, const ir::Function& function,
                               const ir::Definitions& definitions) {
  std::vector<bool> escapes(function.registers.size());
  const auto hands_on = [&](const Instruction& use) {
    return (use.op == Op::kCopy || use.op == Op::kAllBegin) &&
           definitions.usage(use.results.front()).writes == 1;
  };
  const auto note_escape = [&](ir::Operand operand) {
    while (operand.is_register() && !escapes[operand.index]) {
      escapes[operand.index] = true;
      const Instruction* source = definitions.of(operand, Op::kCopy);
      if (source == nullptr) source = definitions.of(operand, Op::kAllBegin);
      if (source != nullptr) operand = source->operands.front();
    }
  };
  ir::for_each_instruction(function, [&](const Instruction& use) {
    const size_t first = use.op == Op::kCall ? 1 : 0;
    const bool spares_first = hands_on(use) || only_reads_its_first_operand(program, use);
    for (size_t i = 0; i < use.operands.size(); ++i) {
      if (i != first || !spares_first) note_escape(use.operands[i]);
    }
  });
  return escapes;
}

bool makes_constants(const Instruction& each) {
  return each.op == Op::kNewTable && !each.operands.empty() &&
         std::ranges::all_of(each.operands, &ir::Operand::is_scalar_constant);
}

// Returns the constructors that may run more than once, and that can be shared.
std::vector<Instruction*> find_shareable(const ir::Program& program, ir::Function& function) {
  if (!ir::has_instruction(function, makes_constants)) return {};
  const ir::Definitions definitions(function);
  const std::vector<bool> escapes = find_escapes(program, function, definitions);
  std::optional<ir::LoopTree> main_loops;
  if (&function == &program.functions[ir::kMain]) main_loops.emplace(ir::Flow(function));
  std::vector<Instruction*> found;
  for (size_t block = 0; block < function.blocks.size(); ++block) {
    if (main_loops && !main_loops->is_in_loop(block)) continue;
    for (Instruction& each : function.blocks[block].instructions) {
      if (makes_constants(each) && !escapes[each.results.front()]) found.push_back(&each);
    }
  }
  return found;
}

}  // namespace

void share_constant_tables(ir::Program& program) {
  ir::Function& main = program.functions[ir::kMain];
  std::vector<Instruction> at_start;
  for (ir::Function& function : program.functions) {
    for (Instruction* const made : find_shareable(program, function)) {
      const auto global = static_cast<uint32_t>(program.globals.size());
      program.globals.push_back(
          {program.constructors[made->index].name + ".constants", ir::kind::kTable});
      const ir::Operand table = main.new_operand(ir::kind::kTable);
      at_start.push_back({.op = Op::kNewTable,
                          .results = {table.index},
                          .operands = made->operands,
                          .index = made->index});
      at_start.push_back({.op = Op::kSetGlobal, .operands = {table}, .index = global});
      *made = {.op = Op::kGetGlobal,
               .results = made->results,
               .index = global,
               .site = made->site,
               .statement = made->statement,
               .is_initialised = true};
    }
  }
  std::vector<Instruction>& entry = main.blocks.front().instructions;
  entry.insert(entry.begin(), at_start.begin(), at_start.end());
}

}  // namespace cw::opt
