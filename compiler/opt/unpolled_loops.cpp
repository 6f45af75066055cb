#include "compiler/opt/unpolled_loops.h"

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <utility>

#include "compiler/ir/dominators.h"
#include "compiler/ir/iterator_loops.h"
#include "compiler/ir/liveness.h"
#include "compiler/ir/loops.h"
#include "compiler/opt/item_ranges.h"
#include "compiler/opt/list_loops.h"
#include "compiler/opt/loop_checks.h"
#include "compiler/opt/plain_forms.h"

namespace cw::opt {
namespace {

using ir::Instruction;
using ir::Op;

// Larger loops are not copied, for the sake of build time.
constexpr size_t kMostInstructions = 256;

// The most cycles that an instruction can charge. Nothing if that is unknown, or if it allocates
// and so may need a poll to collect.
std::optional<int32_t> most_cycles(const ir::Program& program, const Instruction& instruction) {
  if (instruction.op == Op::kCharge || instruction.op == Op::kSystemCharge)
    return std::max(instruction.cycles, 0);
  if (instruction.op == Op::kPoll) return 0;
  if (const ir::Builtin* builtin = ir::only_builtin(program, instruction)) {
    return builtin->effects <= lib::Effects::kRam ? std::optional(builtin->cycles) : std::nullopt;
  }
  constexpr ir::Effects kUnbounded = ir::effect::kCharges | ir::effect::kAllocates;
  return (ir::effects_of(program, instruction) & kUnbounded) == 0 ? std::optional(0) : std::nullopt;
}

// The same for one iteration of a loop, or nothing if the loop is too large.
std::optional<int32_t> most_cycles(const ir::Program& program, std::span<const ir::Block> body) {
  int32_t total = 0;
  size_t size = 0;
  for (const ir::Block& block : body) {
    for (const Instruction& instruction : block.instructions) {
      const std::optional<int32_t> cycles = most_cycles(program, instruction);
      if (!cycles || ++size > kMostInstructions) return std::nullopt;
      total += *cycles;
    }
  }
  return total;
}

class LoopCopier {
 public:
  LoopCopier(const ir::Program& program, const WriteFinder& finder, ir::Function& function)
      : program_(program),
        finder_(finder),
        function_(function),
        flow_(function),
        dominators_(flow_),
        loops_(flow_),
        usage_(ir::count_usage(function)),
        original_(std::exchange(function.blocks, {})) {}

  void copy_loops() {
    for (size_t position = 0; position < original_.size(); ++position) {
      function_.blocks.push_back(original_[position]);
      const Op last = original_[position].terminator().op;
      if (last == Op::kForBegin) copy_numeric_loop(position);
      if (last == Op::kJump && position + 1 < original_.size()) copy_list_loop(position + 1);
    }
  }

 private:
  // The blocks from the loop's head to its latch, including any between them that leave the loop.
  // It is empty unless the loop has one latch and holds no other loop.
  std::span<const ir::Block> innermost_loop_at(size_t head) const {
    const ir::Loop* loop = loops_.headed_by(head);
    if (loop == nullptr || loop->latches.size() != 1) return {};
    const size_t latch = loop->latches.front();
    for (size_t block = head + 1; block <= latch; ++block) {
      if (!dominators_.dominates(head, block) || loops_.headed_by(block) != nullptr) return {};
    }
    return std::span(original_).subspan(head, latch + 1 - head);
  }

  // The `for_begin` that was just added moves to a block of its own, after the copy.
  void copy_numeric_loop(size_t entrance) {
    const Instruction& start = original_[entrance].terminator();
    const std::span<const ir::Block> body =
        innermost_loop_at(flow_.position(start.targets.front()));
    if (body.empty() || body.back().terminator().op != Op::kForNext) return;
    const std::optional<int32_t> cycles = most_cycles(program_, body);
    if (!cycles) return;
    const ir::Block begin = {function_.new_label(), {start}};
    function_.blocks.back().instructions.pop_back();
    add_choice(unpolled_copy(begin, body), *cycles, begin);
  }

  // The same happens to the iterator's start. A test that the table is a list comes first.
  void copy_list_loop(size_t head) {
    const auto starts = ir::iterator_starts(head, original_, flow_, usage_);
    if (starts.empty()) return;
    const std::span<const ir::Block> loop = innermost_loop_at(head);
    if (loop.empty()) return;
    const std::optional<int32_t> cycles = most_cycles(program_, loop.subspan(1));
    if (!cycles || !keeps_its_list(program_, loop)) return;

    std::vector<Instruction>& before = function_.blocks.back().instructions;
    ir::Block begin = {function_.new_label()};
    before.clear();
    for (const Instruction& each : original_[head - 1].instructions) {
      const bool moves = each.op == Op::kJump || std::ranges::count(starts, &each) != 0;
      (moves ? begin.instructions : before).push_back(each);
    }
    const Instruction& step = loop.front().instructions.front();
    const ir::Operand count = add_list_test(step, begin.label);
    std::vector<ir::Block> copy = unpolled_copy(begin, loop);
    make_counted(function_, copy, count);
    add_choice(std::move(copy), *cycles + cycles_of_step(step), begin);
  }

  // Ends the last block, and starts the one that a list of one item or more goes on to.
  ir::Operand add_list_test(const Instruction& step, ir::Label otherwise) {
    const ir::Operand count = function_.new_operand(ir::kind::kWhole, "count");
    const ir::Operand is_list = function_.new_operand(ir::kind::kBoolean);
    const ir::Label listed = function_.new_label();
    const Instruction test[] = {{.op = Op::kCountItems,
                                 .results = {count.index},
                                 .operands = {step.operands.front()},
                                 .index = step.op == Op::kNextStep ? 1U : 0U},
                                {.op = Op::kLess,
                                 .results = {is_list.index},
                                 .operands = {ir::Operand::number(Fixed()), count},
                                 .is_mirrored = true,
                                 .is_raw = true},
                                ir::branch(is_list, listed, otherwise, ir::Guard::kList)};
    for (const Instruction& each : test) {
      add_before(step, each);
    }
    function_.blocks.push_back({listed});
    return count;
  }

  std::vector<ir::Block> unpolled_copy(const ir::Block& begin, std::span<const ir::Block> loop) {
    std::vector<ir::Block> copy = {begin};
    copy.insert(copy.end(), loop.begin(), loop.end());
    rename_labels(copy);
    rename_own_registers(copy);
    for (ir::Block& block : copy) {
      std::erase_if(block.instructions,
                    [](const Instruction& each) { return each.op == Op::kPoll; });
    }
    return copy;
  }

  // Ends the last block with a choice between the copy, whose first block ends in a `for_begin`,
  // and the original loop, which `begin` leads into.
  void add_choice(std::vector<ir::Block> copy, int32_t cycles, const ir::Block& begin) {
    const RangeTests ranges = take_out_item_checks(program_, finder_, function_, copy);
    const std::vector<Instruction> type_tests = take_out_type_checks(function_, copy);
    Instruction test = copy.front().terminator();
    test.op = Op::kLoopFits;
    test.targets.clear();
    test.cycles = cycles;
    test.plainness = use_plain_forms(program_, copy);
    for (const Instruction& type_test : type_tests) {
      add_guard(type_test, ir::Guard::kType, test, begin.label);
    }
    add_guard(test, ir::Guard::kDeadline, test, begin.label);
    // These come last, since one may have to search a table for holes.
    for (const Instruction& each : ranges.preparation) {
      add_before(test, each);
    }
    for (const Instruction& range_test : ranges.tests) {
      add_guard(range_test, ir::Guard::kItems, test, begin.label);
    }
    // The copy takes the place of the block that the last guard started.
    copy.front().label = function_.blocks.back().label;
    function_.blocks.pop_back();
    function_.blocks.insert(function_.blocks.end(), copy.begin(), copy.end());
    function_.blocks.push_back(begin);
  }

  void add_before(const Instruction& loop, Instruction added) {
    added.site = loop.site;
    added.statement = loop.statement;
    function_.blocks.back().instructions.push_back(std::move(added));
  }

  // Ends the last block with the test, and starts the one that follows if it holds.
  void add_guard(Instruction test, ir::Guard guard, const Instruction& loop, ir::Label otherwise) {
    const ir::Operand holds = function_.new_operand(ir::kind::kBoolean);
    const ir::Label passed = function_.new_label();
    test.results = {holds.index};
    add_before(loop, std::move(test));
    add_before(loop, ir::branch(holds, passed, otherwise, guard));
    function_.blocks.push_back({passed});
  }

  void rename_labels(std::vector<ir::Block>& copy) {
    std::map<ir::Label, ir::Label> labels;
    for (ir::Block& block : copy) {
      const ir::Label fresh = function_.new_label();
      labels[std::exchange(block.label, fresh)] = fresh;
    }
    for (ir::Block& block : copy) {
      for (ir::Label& target : block.terminator().targets) {
        if (labels.contains(target)) target = labels[target];
      }
    }
  }

  // Each register that only the loop uses is duplicated, so that a temporary is still written in
  // just one place.
  void rename_own_registers(std::vector<ir::Block>& copy) {
    const auto for_each_mention = [&](auto visit) {
      for (ir::Block& block : copy) {
        for (Instruction& instruction : block.instructions) {
          for (ir::Register& result : instruction.results) {
            visit(result, &ir::Usage::writes);
          }
          for (ir::Operand& operand : instruction.operands) {
            if (operand.is_register()) visit(operand.index, &ir::Usage::reads);
          }
        }
      }
    };
    std::map<ir::Register, ir::Usage> inside;
    for_each_mention([&](ir::Register reg, auto count) { ++(inside[reg].*count); });
    std::map<ir::Register, ir::Register> twins;
    for (const auto& [reg, usage] : inside) {
      if (usage != usage_[reg]) continue;
      twins[reg] = function_.new_register();
      function_.registers.back() = function_.registers[reg];
    }
    for_each_mention([&](ir::Register& reg, auto /*count*/) {
      if (twins.contains(reg)) reg = twins[reg];
    });
  }

  const ir::Program& program_;
  const WriteFinder& finder_;
  ir::Function& function_;
  ir::Flow flow_;
  ir::Dominators dominators_;
  ir::LoopTree loops_;
  std::vector<ir::Usage> usage_;
  std::vector<ir::Block> original_;
};

}  // namespace

void copy_loops_without_polls(ir::Program& program) {
  const WriteFinder finder(program);
  for (ir::Function& function : program.functions) {
    LoopCopier(program, finder, function).copy_loops();
  }
  count_items_of_tested_tables(program);
}

}  // namespace cw::opt
