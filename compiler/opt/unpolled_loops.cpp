#include "compiler/opt/unpolled_loops.h"

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "compiler/ir/dominators.h"
#include "compiler/ir/liveness.h"
#include "compiler/ir/loops.h"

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

// What the plain form of this instruction needs. kNone if it has no such form.
ir::Plainness plainness_needed(const ir::Program& program, const Instruction& instruction) {
  const ir::Builtin* builtin = ir::only_builtin(program, instruction);
  std::string_view function = builtin == nullptr ? "" : builtin->function;
  if (instruction.op == Op::kArithmetic && instruction.name == ir::Name::kPeek)
    function = "peek_byte";
  if (function == "pset_colour") return ir::Plainness::kPen;
  const bool has_form = function == "peek_byte" || function == "sget" ||
                        function == "sset_colour" || function == "pget";
  return has_form ? ir::Plainness::kMemory : ir::Plainness::kNone;
}

// Gives a loop the plain forms, unless it may change the state that they need. Returns that state.
ir::Plainness use_plain_forms(const ir::Program& program, std::vector<ir::Block>& body) {
  ir::Plainness needed = ir::Plainness::kNone;
  std::vector<Instruction*> users;
  for (ir::Block& block : body) {
    for (Instruction& each : block.instructions) {
      const ir::Builtin* builtin = ir::only_builtin(program, each);
      if (const ir::Plainness own = plainness_needed(program, each); own != ir::Plainness::kNone) {
        needed = std::max(needed, own);
        users.push_back(&each);
      } else if ((ir::effects_of(program, each) & ir::effect::kWritesMachine) != 0 &&
                 (builtin == nullptr || builtin->model != lib::Model::kRnd)) {
        return ir::Plainness::kNone;
      }
    }
  }
  for (Instruction* const user : users) {
    user->is_plain = true;
  }
  return needed;
}

class LoopCopier {
 public:
  LoopCopier(const ir::Program& program, ir::Function& function)
      : program_(program),
        function_(function),
        flow_(function),
        dominators_(flow_),
        loops_(flow_),
        usage_(ir::count_usage(function)),
        original_(std::exchange(function.blocks, {})) {}

  void copy_loops() {
    for (size_t position = 0; position < original_.size(); ++position) {
      function_.blocks.push_back(original_[position]);
      const std::span<const ir::Block> body = innermost_body_after(position);
      if (body.empty()) continue;
      if (const std::optional<int32_t> cycles = most_cycles(program_, body))
        add_choice(body, *cycles);
    }
  }

 private:
  // The blocks from the loop's head to its `for_next`, including any between them that leave the
  // loop. It is empty unless block `begin` starts a numeric `for` that repeats and holds no other
  // loop.
  std::span<const ir::Block> innermost_body_after(size_t begin) const {
    const Instruction& start = original_[begin].terminator();
    if (start.op != Op::kForBegin) return {};
    const size_t head = flow_.position(start.targets.front());
    const ir::Loop* loop = loops_.headed_by(head);
    if (loop == nullptr || loop->latches.size() != 1) return {};
    const size_t latch = loop->latches.front();
    if (original_[latch].terminator().op != Op::kForNext) return {};
    for (size_t block = head + 1; block <= latch; ++block) {
      if (!dominators_.dominates(head, block) || loops_.headed_by(block) != nullptr) return {};
    }
    return std::span(original_).subspan(head, latch + 1 - head);
  }

  // Replaces the `for_begin` just added by a test, followed by both versions of the loop.
  void add_choice(std::span<const ir::Block> body, int32_t cycles) {
    std::vector<Instruction>& before = function_.blocks.back().instructions;
    const ir::Block begin = {function_.new_label(), {before.back()}};
    before.pop_back();

    std::vector<ir::Block> copy = {begin};
    copy.insert(copy.end(), body.begin(), body.end());
    rename_labels(copy);
    rename_own_registers(copy);
    for (ir::Block& block : copy) {
      std::erase_if(block.instructions,
                    [](const Instruction& each) { return each.op == Op::kPoll; });
    }

    const ir::Operand fits = {
        ir::Operand::Source::kRegister, function_.new_register(), {ir::kind::kBoolean}};
    function_.registers.back().kinds = fits.type.kinds;
    Instruction test = begin.terminator();
    test.op = Op::kLoopFits;
    test.results = {fits.index};
    test.targets.clear();
    test.cycles = cycles;
    test.plainness = use_plain_forms(program_, copy);
    before.push_back(std::move(test));
    before.push_back(ir::branch(fits, copy.front().label, begin.label, ir::Guard::kDeadline));
    before.back().statement = begin.terminator().statement;
    function_.blocks.insert(function_.blocks.end(), copy.begin(), copy.end());
    function_.blocks.push_back(begin);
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
  ir::Function& function_;
  ir::Flow flow_;
  ir::Dominators dominators_;
  ir::LoopTree loops_;
  std::vector<ir::Usage> usage_;
  std::vector<ir::Block> original_;
};

}  // namespace

void copy_loops_without_polls(ir::Program& program) {
  for (ir::Function& function : program.functions) {
    LoopCopier(program, function).copy_loops();
  }
}

}  // namespace cw::opt
