#include "compiler/opt/item_ranges.h"

#include <algorithm>
#include <map>
#include <optional>
#include <ranges>
#include <set>

#include "compiler/opt/loop_checks.h"
#include "runtime/lua/arithmetic.h"

namespace cw::opt {
namespace {

using ir::Instruction;
using ir::Op;
using ir::Operand;
namespace kind = ir::kind;

// A shorter loop would not repay the tests.
constexpr int32_t kFewestIterations = 8;

// A register's value where the counter is least, and where it is greatest.
struct Ends {
  Operand low;
  Operand high;
  int32_t slope = 0;  // How much it grows with each step up of the counter.
};

struct Run {
  Operand table;
  Ends keys;

  bool is_same_as(const Run& other) const {
    return table.is_same_as(other.table) && keys.low.is_same_as(other.keys.low);
  }
};

// The counter's ends, if the loop visits every whole number between them, and has no other exit.
std::optional<Ends> ends_of_counter(std::span<const ir::Block> loop) {
  const std::vector<Operand>& range = loop.front().terminator().operands;
  const std::optional<Fixed> step = range[2].constant_number();
  if (!step || absolute(*step) != Fixed(1) || !range[0].type.is_surely(kind::kWhole) ||
      !range[1].type.is_surely(kind::kWhole))
    return std::nullopt;
  const auto is_inside = [&](ir::Label target) {
    return std::ranges::count(loop, target, &ir::Block::label) != 0;
  };
  for (const ir::Block& block : loop.subspan(1, loop.size() - 2)) {
    const std::vector<ir::Label>& targets = block.terminator().targets;
    if (targets.empty() || !std::ranges::all_of(targets, is_inside)) return std::nullopt;
  }
  const Ends ends = *step > Fixed() ? Ends{range[0], range[1], 1} : Ends{range[1], range[0], 1};
  const std::optional<Fixed> low = ends.low.constant_number();
  const std::optional<Fixed> high = ends.high.constant_number();
  const bool is_short = low && high && high->to_int() - low->to_int() + 1 < kFewestIterations;
  return is_short ? std::nullopt : std::optional(ends);
}

class RangeFinder {
 public:
  RangeFinder(const ir::Program& program, const WriteFinder& finder, ir::Function& function,
              std::span<ir::Block> loop)
      : program_(program), finder_(finder), function_(function), loop_(loop) {
    for (const ir::Block& block : loop.subspan(1)) {
      for (const Instruction& each : block.instructions) {
        note_writes(each);
      }
    }
  }

  RangeTests take_out(const Ends& counter_ends) {
    const ir::Register counter = loop_.front().terminator().results.front();
    if (write_counts_[counter] != 1 || function_.registers[counter].kinds != kind::kWhole)
      return {};
    known_[counter] = counter_ends;
    const std::vector<bool> is_sure = find_sure_blocks(loop_);
    const std::map<ir::Register, ir::Kinds> checks = find_sure_checks(loop_);
    for (size_t position = 1; position < loop_.size(); ++position) {
      for (Instruction& each : loop_[position].instructions) {
        if (const std::optional<Run> run = run_of(each)) {
          accesses_.emplace(&each, *run);
          const bool needs_item = each.op == Op::kGetIndex && checks.contains(each.results.front());
          if (is_sure[position] && needs_item && !is_tested(*run)) tested_.push_back(*run);
        }
        if (is_sure[position]) follow(each);
      }
    }
    make_direct(is_sure);
    return tests();
  }

 private:
  void note_writes(const Instruction& each) {
    finder_.add(writes_, each);
    for (const ir::Register result : each.results) {
      ++write_counts_[result];
    }
    if (each.op == Op::kSetIndex && each.operands[2].type.may_be(kind::kNil))
      may_get_holes_.push_back(each.operands[0].type.tables);
  }

  std::optional<Ends> ends_of(Operand operand) const {
    if (operand.is_register() && write_counts_.contains(operand.index)) {
      const auto found = known_.find(operand.index);
      return found == known_.end() ? std::nullopt : std::optional(found->second);
    }
    operand.type.kinds = function_.kinds_anywhere(operand);
    return Ends{operand, operand};
  }

  bool can_run_early(const Instruction& each) const {
    if (each.results.size() != 1 || write_counts_.at(each.results.front()) != 1) return false;
    const auto has_only = [&](ir::Kinds kinds) {
      return std::ranges::all_of(each.operands, [&](const Operand& one) {
        return function_.kinds_anywhere(one) == kinds;
      });
    };
    switch (each.op) {
      case Op::kArithmetic:
      case Op::kShiftKey:
        return !lua::is_peek(each.name) && has_only(kind::kWhole) &&
               function_.registers[each.results.front()].kinds == kind::kWhole;
      case Op::kGetField:
        return each.is_raw && has_only(kind::kTable) && !finder_.may_change(writes_, each);
      default:
        return finder_.reads_steady_variable(writes_, function_, each);
    }
  }

  static std::optional<int32_t> slope_of(const Instruction& each, std::span<const Ends> inputs) {
    if (std::ranges::all_of(inputs, [](const Ends& input) { return input.slope == 0; })) return 0;
    const bool adds = each.op == Op::kShiftKey || each.name == ir::Name::kAdd;
    if (!adds && each.name != ir::Name::kSubtract) return std::nullopt;
    const int32_t slope = inputs[0].slope + (adds ? inputs[1].slope : -inputs[1].slope);
    return slope == 1 ? std::optional(slope) : std::nullopt;
  }

  // Works out the instruction's result at both ends of the loop, if it can.
  void follow(const Instruction& each) {
    const bool is_copy = each.op == Op::kCopy && write_counts_.at(each.results.front()) == 1;
    if (!is_copy && !can_run_early(each)) return;
    std::vector<Ends> inputs;
    for (const Operand& operand : each.operands) {
      const std::optional<Ends> input = ends_of(operand);
      if (!input) return;
      inputs.push_back(*input);
    }
    if (is_copy) {
      if (function_.kinds_anywhere(each.operands[0]) ==
          function_.registers[each.results.front()].kinds)
        known_[each.results.front()] = inputs.front();
    } else if (const std::optional<int32_t> slope = slope_of(each, inputs)) {
      known_[each.results.front()] = {prepare(each, inputs, &Ends::low),
                                      prepare(each, inputs, &Ends::high), *slope};
    }
  }

  // The same computation is prepared only once, so equal values have equal operands.
  Operand prepare(Instruction early, std::span<const Ends> inputs, Operand Ends::* end) {
    for (size_t i = 0; i < inputs.size(); ++i) {
      early.operands[i].source = (inputs[i].*end).source;
      early.operands[i].index = (inputs[i].*end).index;
    }
    const ir::RegisterInfo original = function_.registers[early.results.front()];
    for (const Instruction& known : preparation_) {
      const bool is_same = known.op == early.op && known.name == early.name &&
                           known.index == early.index &&
                           function_.registers[known.results.front()].kinds == original.kinds &&
                           std::ranges::equal(known.operands, early.operands, &Operand::is_same_as);
      if (is_same) return {Operand::Source::kRegister, known.results.front(), {original.kinds}};
    }
    const Operand result = function_.new_operand(original.kinds, original.name);
    early.results = {result.index};
    preparation_.push_back(std::move(early));
    return result;
  }

  std::optional<Run> run_of(const Instruction& access) const {
    if ((access.op != Op::kGetIndex && access.op != Op::kSetIndex) || !access.is_raw ||
        access.is_in_array || access.is_tentative)
      return std::nullopt;
    const ir::Type tables = access.operands[0].type;
    const auto overlaps = [&](ir::ObjectSets::Id others) {
      return program_.object_sets.overlap(tables.tables, others);
    };
    if (!tables.may_be(kind::kTable) || std::ranges::any_of(may_get_holes_, overlaps) ||
        !access.operands[1].type.is_surely(kind::kWhole))
      return std::nullopt;
    const std::optional<Ends> table = ends_of(access.operands[0]);
    const std::optional<Ends> keys = ends_of(access.operands[1]);
    if (!table || !keys || keys->slope != 1) return std::nullopt;
    Operand tested = table->low;
    tested.type.tables = tables.tables;
    return Run{tested, *keys};
  }

  bool is_tested(const Run& run) const {
    return std::ranges::any_of(tested_, [&](const Run& each) { return each.is_same_as(run); });
  }

  void make_direct(const std::vector<bool>& is_sure) {
    std::set<ir::Register> items;  // Those that are sure to have been read by now.
    for (size_t position = 1; position < loop_.size(); ++position) {
      for (Instruction& each : loop_[position].instructions) {
        for (Operand& operand : each.operands) {
          const bool is_item = operand.is_register() && items.contains(operand.index);
          if (is_item && !operand.type.is_within(kind::kNil)) operand.narrow(~kind::kNil);
        }
        const auto access = accesses_.find(&each);
        if (access == accesses_.end() || !is_tested(access->second)) continue;
        each.is_in_array = true;
        each.operands[0].narrow(kind::kTable);
        if (each.op == Op::kGetIndex && is_sure[position] &&
            write_counts_.at(each.results.front()) == 1)
          items.insert(each.results.front());
      }
    }
  }

  RangeTests tests() const {
    RangeTests made;
    std::set<ir::Register> needed;
    const auto add = [&](std::vector<Instruction>& list, const Instruction& each) {
      list.push_back(each);
      for (const Operand& operand : each.operands) {
        if (operand.is_register()) needed.insert(operand.index);
      }
    };
    for (const Run& run : tested_) {
      add(made.tests, {.op = Op::kHasItems, .operands = {run.table, run.keys.low, run.keys.high}});
    }
    for (const Instruction& each : std::views::reverse(preparation_)) {
      if (needed.contains(each.results.front())) add(made.preparation, each);
    }
    std::ranges::reverse(made.preparation);
    return made;
  }

  const ir::Program& program_;
  const WriteFinder& finder_;
  ir::Function& function_;
  std::span<ir::Block> loop_;
  Writes writes_;
  std::map<ir::Register, uint32_t> write_counts_;
  std::vector<ir::ObjectSets::Id> may_get_holes_;
  std::map<ir::Register, Ends> known_;
  std::vector<Instruction> preparation_;
  std::map<const Instruction*, Run> accesses_;
  std::vector<Run> tested_;
};

}  // namespace

RangeTests take_out_item_checks(const ir::Program& program, const WriteFinder& finder,
                                ir::Function& function, std::span<ir::Block> loop) {
  const std::optional<Ends> counter = ends_of_counter(loop);
  return counter ? RangeFinder(program, finder, function, loop).take_out(*counter) : RangeTests();
}

void count_items_of_tested_tables(ir::Program& program) {
  ir::ObjectSets::Id tested = ir::ObjectSets::kEmpty;
  for (const ir::Function& function : program.functions) {
    ir::for_each_instruction(function, [&](const Instruction& each) {
      if (each.op == Op::kHasItems)
        tested = program.object_sets.unite(tested, each.operands[0].type.tables);
    });
  }
  for (const ir::Object table : program.object_sets[tested]) {
    if (table.origin != ir::Object::Origin::kConstructor) continue;
    ir::Constructor& made = program.constructors[table.index];
    made.counts_items = made.is_only_looked_up;
  }
  for (ir::Function& function : program.functions) {
    ir::for_each_instruction(function, [&](Instruction& store) {
      if (store.is_lookup && program.object_sets.overlap(tested, store.operands[0].type.tables))
        store.is_lookup = false;
    });
  }
}

}  // namespace cw::opt
