#include "compiler/opt/filling_loops.h"

#include <algorithm>
#include <optional>
#include <set>
#include <span>

#include "compiler/ir/dominators.h"
#include "compiler/ir/liveness.h"
#include "compiler/ir/loops.h"
#include "compiler/opt/calls.h"
#include "compiler/opt/writes.h"

namespace cw::opt {
namespace {

using ir::Instruction;
using ir::Op;
using ir::Operand;
namespace kind = ir::kind;

// Keeps the work linear in the size of the function.
constexpr size_t kMostBlocks = 64;

// A store that every iteration makes.
struct Filling {
  Operand table;
  std::optional<Operand> shift = {};  // The key less the counter. `add` has none.
};

class Announcer {
 public:
  Announcer(const ir::Program& program, const WriteFinder& finder, ir::Function& function)
      : program_(program),
        finder_(finder),
        function_(function),
        flow_(function),
        dominators_(flow_),
        loops_(flow_),
        definitions_(function) {}

  void announce() {
    std::vector<std::vector<Instruction>> added(function_.blocks.size());
    for (const size_t block : flow_.order()) {
      const Instruction& begin = function_.blocks[block].terminator();
      if (begin.op == Op::kForBegin && begin.operands[2].constant_number() == Fixed(1) &&
          begin.operands[0].type.is_surely(kind::kWhole)) {
        added[block] = announcements(begin, flow_.successors(block).front());
      }
    }
    for (size_t block = 0; block < added.size(); ++block) {
      std::vector<Instruction>& own = function_.blocks[block].instructions;
      own.insert(own.end() - 1, added[block].begin(), added[block].end());
    }
  }

 private:
  // The blocks from the head to the latch. It is empty if the loop has any other way out.
  std::span<const ir::Block> body_at(size_t head) const {
    const ir::Loop* loop = loops_.headed_by(head);
    if (loop == nullptr || loop->latches.size() != 1) return {};
    const size_t latch = loop->latches.front();
    if (latch < head || latch - head >= kMostBlocks) return {};
    const auto is_inside = [&](size_t block) { return block >= head && block <= latch; };
    for (size_t block = head; block < latch; ++block) {
      const ir::Flow::Blocks& next = flow_.successors(block);
      if (next.empty() || !std::ranges::all_of(next, is_inside)) return {};
    }
    return std::span(function_.blocks).subspan(head, latch + 1 - head);
  }

  // The cart's own variable is a copy of the counter, since the cart may assign to it.
  bool is_copy_of(const Operand& key, ir::Register counter) const {
    const Instruction* copy = definitions_.of(key, Op::kCopy);
    return copy != nullptr && copy->operands.front().is(counter);
  }

  std::optional<Filling> filling_by(const Instruction& each, ir::Register counter) const {
    const std::vector<Operand>& operands = each.operands;
    if (operands.size() != 3 || !each.is_raw || operands[2].type.may_be(kind::kNil))
      return std::nullopt;
    if (each.op == Op::kCall && !each.takes_open && is_builtin(program_, operands[0], "add"))
      return Filling{operands[1]};
    if (each.op != Op::kSetIndex) return std::nullopt;
    if (is_copy_of(operands[1], counter)) return Filling{operands[0], Operand::number(Fixed())};
    const Instruction* shifted = definitions_.of(operands[1], Op::kShiftKey);
    if (shifted == nullptr || !is_copy_of(shifted->operands[0], counter)) return std::nullopt;
    return Filling{operands[0], shifted->operands[1]};
  }

  std::vector<Instruction> announcements(const Instruction& begin, size_t head) {
    const std::span<const ir::Block> body = body_at(head);
    Writes other_writes;
    std::set<ir::Register> varying;
    std::vector<Filling> fillings;
    for (size_t i = 0; i < body.size(); ++i) {
      const bool always_runs = dominators_.dominates(head + i, head + body.size() - 1);
      for (const Instruction& each : body[i].instructions) {
        varying.insert(each.results.begin(), each.results.end());
        const std::optional<Filling> filling = filling_by(each, begin.results.front());
        if (always_runs && filling && filling->table.is_register()) {
          fillings.push_back(*filling);
        } else {
          finder_.add(other_writes, each);
        }
      }
    }

    std::vector<Instruction> added;
    for (const auto& [table, shift] : fillings) {
      // A loop that also takes items out may never need the room.
      const Instruction length = {.op = Op::kLength, .operands = {table}, .is_raw = true};
      if (finder_.may_change(other_writes, length)) continue;
      Operand early = table;
      if (varying.contains(table.index)) {
        const Instruction* read = definitions_.of(table, Op::kGetGlobal);
        if (read == nullptr || finder_.may_change(other_writes, *read)) continue;
        early = function_.new_operand(program_.globals[read->index].kinds);
        added.emplace_back(*read).results = {early.index};
      }
      // The type in the loop may rest on a check that has not been made before it.
      early.type.kinds = function_.registers[early.index].kinds;
      added.push_back({.op = shift ? Op::kExpectKeys : Op::kExpectAdditions,
                       .operands = {early, begin.operands[0], begin.operands[1]},
                       .site = begin.site});
      if (shift) added.back().operands.push_back(*shift);
    }
    for (Instruction& each : added) {
      each.statement = begin.statement;
    }
    return added;
  }

  const ir::Program& program_;
  const WriteFinder& finder_;
  ir::Function& function_;
  ir::Flow flow_;
  ir::Dominators dominators_;
  ir::LoopTree loops_;
  ir::Definitions definitions_;
};

}  // namespace

void announce_filling_loops(ir::Program& program) {
  const WriteFinder finder(program);
  for (ir::Function& function : program.functions) {
    Announcer(program, finder, function).announce();
  }
}

}  // namespace cw::opt
