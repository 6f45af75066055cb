#include "compiler/opt/invariants.h"

#include <algorithm>
#include <map>
#include <optional>
#include <ranges>
#include <set>
#include <span>
#include <utility>

#include "compiler/ir/dominators.h"
#include "compiler/ir/liveness.h"
#include "compiler/ir/loops.h"
#include "compiler/opt/writes.h"
#include "runtime/lua/arithmetic.h"

namespace cw::opt {
namespace {

using ir::Instruction;
using ir::Op;
using ir::Operand;
namespace kind = ir::kind;

// Keeps the work linear in the size of the function.
constexpr size_t kDeepestNest = 4;

bool reads_table(const Instruction& each) {
  return each.op == Op::kGetField || each.op == Op::kGetIndex || each.op == Op::kLength;
}

// Anything else is one load, which is no dearer than reading back a register that was spilled, or
// arithmetic that the C++ compiler moves by itself.
bool is_costly(const ir::Program& program, const Instruction& each) {
  if (const ir::Builtin* const builtin = ir::only_builtin(program, each))
    return builtin->model == lib::Model::kSlowArithmetic;
  if (reads_table(each)) return !(each.is_raw && (each.slot != 0 || each.is_in_array));
  return ir::is_slow_arithmetic(each);
}

class Hoister {
 public:
  Hoister(const ir::Program& program, const WriteFinder& finder, AbstractHeap& heap,
          ir::Function& function)
      : program_(program),
        finder_(finder),
        heap_(heap),
        function_(function),
        flow_(function),
        dominators_(flow_),
        loops_(flow_),
        usage_(ir::count_usage(function)) {}

  void hoist() {
    std::map<const ir::Loop*, std::vector<size_t>> bodies;
    std::set<const ir::Loop*> too_deep;
    for (const size_t block : flow_.order()) {
      size_t depth = 0;
      const ir::Loop* loop = loops_.innermost(block);
      for (; loop != nullptr && depth++ < kDeepestNest; loop = parent_of(*loop)) {
        bodies[loop].push_back(block);
      }
      if (loop != nullptr) too_deep.insert(loop);
    }
    for (const ir::Loop& loop : loops_.loops()) {
      if (too_deep.contains(&loop)) {
        too_deep.insert(parent_of(loop));
      } else if (const std::optional<size_t> entrance = entrance_of(loop)) {
        hoist_from(loop, bodies[&loop], function_.blocks[*entrance]);
      }
    }
  }

 private:
  const ir::Loop* parent_of(const ir::Loop& loop) const {
    return loop.parent ? &loops_.loops()[*loop.parent] : nullptr;
  }

  // The one block that leads into the loop, if there is room at its end.
  std::optional<size_t> entrance_of(const ir::Loop& loop) const {
    const size_t entrance = dominators_.immediate(loop.head);
    const ir::Flow::Blocks& sources = flow_.predecessors(loop.head);
    const bool has_one_way_in = std::ranges::all_of(sources, [&](size_t source) {
      return source == entrance || dominators_.dominates(loop.head, source);
    });
    const Op last = function_.blocks[entrance].terminator().op;
    const bool has_room = last == Op::kJump || last == Op::kForBegin;
    return has_one_way_in && has_room ? std::optional(entrance) : std::nullopt;
  }

  // A type here may rest on a test in the loop, which has not been made before the loop.
  bool is_always_number(const Operand& operand) const {
    return operand.type.is_surely(kind::kNumber) &&
           operand.type.kinds == function_.kinds_anywhere(operand);
  }

  bool are_always_numbers(std::span<const Operand> operands) const {
    return std::ranges::all_of(operands,
                               [this](const Operand& each) { return is_always_number(each); });
  }

  bool can_run_early(const Instruction& each, const Writes& writes) {
    if (each.results.size() != 1 || usage_[each.results.front()].writes != 1) return false;
    if (finder_.reads_steady_variable(writes, function_, each)) return true;
    if (each.op == Op::kArithmetic || each.op == Op::kShiftKey)
      return !lua::is_peek(each.name) && are_always_numbers(each.operands);
    if (each.op == Op::kCall) {
      return each.operands[0].is_constant() && ir::effects_of(program_, each) == 0 &&
             are_always_numbers(std::span(each.operands).subspan(1));
    }
    if (!reads_table(each) || !(each.is_raw || each.only_reads)) return false;
    const ir::Type tables = each.operands[0].type;
    return tables.may_be(kind::kTable) && !tables.may_be(kind::kString) &&
           (each.op != Op::kGetIndex || is_always_number(each.operands[1])) &&
           !finder_.may_change(writes, each) && !heap_.may_lose_values(tables);
  }

  // In the order in which they run. Only blocks that every iteration passes are searched.
  std::vector<Instruction*> find_invariants(const ir::Loop& loop, const std::vector<size_t>& body) {
    Writes writes;
    std::set<ir::Register> varying;
    for (const size_t block : body) {
      for (const Instruction& each : function_.blocks[block].instructions) {
        finder_.add(writes, each);
        varying.insert(each.results.begin(), each.results.end());
      }
    }
    const auto varies = [&](const Operand& operand) {
      return operand.is_register() && varying.contains(operand.index);
    };
    std::vector<Instruction*> found;
    for (const size_t block : body) {
      const auto is_before = [&](size_t latch) { return dominators_.dominates(block, latch); };
      if (writes.anything || !std::ranges::all_of(loop.latches, is_before)) continue;
      for (Instruction& each : function_.blocks[block].instructions) {
        if (std::ranges::any_of(each.operands, varies) || !can_run_early(each, writes)) continue;
        varying.erase(each.results.front());
        found.push_back(&each);
      }
    }
    return found;
  }

  // Those that are costly, and those that they depend on.
  std::vector<Instruction*> worth_moving(const std::vector<Instruction*>& invariants) const {
    std::vector<Instruction*> chosen;
    std::set<ir::Register> needed;
    for (Instruction* const each : std::views::reverse(invariants)) {
      const ir::Register result = each->results.front();
      if (usage_[result].reads == 0 || (!is_costly(program_, *each) && !needed.contains(result)))
        continue;
      chosen.push_back(each);
      for (const Operand& operand : each->operands) {
        if (operand.is_register()) needed.insert(operand.index);
      }
    }
    std::ranges::reverse(chosen);
    return chosen;
  }

  // Returns the early form of the instruction, and leaves only its check behind.
  Instruction take_out(Instruction& original) {
    Instruction early = original;
    const bool is_checked = reads_table(original) && !original.is_tentative &&
                            !original.operands[0].type.is_within(kind::kTable);
    if (is_checked) {
      original.results = {function_.new_register()};
      usage_.push_back({.writes = 1});
    } else {
      original.drop();
    }
    if (reads_table(early) && function_.kinds_anywhere(early.operands[0]) != kind::kTable) {
      early.is_tentative = true;
      early.operands[0].type.kinds = function_.kinds_anywhere(early.operands[0]) & ~kind::kString;
      function_.registers[early.results.front()].kinds |= kind::kNil;
    }
    return early;
  }

  void hoist_from(const ir::Loop& loop, const std::vector<size_t>& body, ir::Block& entrance) {
    std::vector<Instruction> moved;
    for (Instruction* const each : worth_moving(find_invariants(loop, body))) {
      moved.push_back(take_out(*each));
      moved.back().statement = entrance.terminator().statement;
    }
    entrance.instructions.insert(entrance.instructions.end() - 1, moved.begin(), moved.end());
    for (const size_t block : body) {
      function_.blocks[block].erase_dropped();
    }
  }

  const ir::Program& program_;
  const WriteFinder& finder_;
  AbstractHeap& heap_;
  ir::Function& function_;
  ir::Flow flow_;
  ir::Dominators dominators_;
  ir::LoopTree loops_;
  std::vector<ir::Usage> usage_;
};

}  // namespace

void hoist_invariant_reads(ir::Program& program, AbstractHeap& heap) {
  const WriteFinder finder(program);
  for (ir::Function& function : program.functions) {
    Hoister(program, finder, heap, function).hoist();
  }
}

}  // namespace cw::opt
