#include "compiler/opt/repeated_reads.h"

#include <algorithm>
#include <bit>
#include <optional>

#include "compiler/ir/liveness.h"
#include "compiler/opt/copies.h"
#include "compiler/opt/writes.h"
#include "runtime/lua/arithmetic.h"

namespace cw::opt {
namespace {

using ir::Instruction;
using ir::Op;
using ir::Operand;
namespace kind = ir::kind;

// Keeps the work linear in the size of the function. The oldest facts are forgotten first.
constexpr size_t kMostFacts = 48;

// "`read` would give `value`."
struct Fact {
  Instruction read;
  Operand value;
  bool is_from_store = false;
  size_t number = 0;  // Facts that were learnt apart may rest on different types.
};

using Facts = std::vector<Fact>;

bool is_same_read(const Instruction& a, const Instruction& b) {
  return a.op == b.op && a.index == b.index && a.name == b.name &&
         std::ranges::equal(a.operands, b.operands, &Operand::is_same_as);
}

bool mentions(const Fact& fact, ir::Register reg) {
  return fact.value.is(reg) || std::ranges::any_of(fact.read.operands, [&](const Operand& operand) {
           return operand.is(reg);
         });
}

// The read of the place that a store writes.
std::optional<Op> read_for(Op store) {
  if (store == Op::kSetGlobal) return Op::kGetGlobal;
  if (store == Op::kSetBox) return Op::kGetBox;
  if (store == Op::kSetField) return Op::kGetField;
  if (store == Op::kSetIndex) return Op::kGetIndex;
  return std::nullopt;
}

bool needs_no_check(ir::Kinds kinds) {
  return kinds == kind::kNumber || kinds == kind::kBoolean || std::has_single_bit(kinds);
}

class ReadRemover {
 public:
  ReadRemover(const ir::Program& program, const WriteFinder& finder, AbstractHeap& heap,
              ir::Function& function)
      : program_(program),
        finder_(finder),
        heap_(heap),
        function_(function),
        usage_(ir::count_usage(function)),
        equals_(function.registers.size()) {}

  void remove() {
    const ir::Flow flow(function_);
    std::vector<std::optional<Facts>> on_exit(flow.size());
    std::vector<size_t> times_passed_on(flow.size());
    for (const size_t block : flow.order()) {
      facts_ = common_facts(flow.predecessors(block), on_exit);
      // A long function would otherwise hold the facts of all its blocks at once.
      for (const size_t source : flow.predecessors(block)) {
        if (on_exit[source] && ++times_passed_on[source] == flow.successors(source).size())
          on_exit[source].reset();
      }
      for (Instruction& each : function_.blocks[block].instructions) {
        step(each);
      }
      on_exit[block] = std::move(facts_);
    }
    propagate_copies_in(function_);
  }

 private:
  // Nothing is known at the head of a loop, whose later blocks have not been seen.
  static Facts common_facts(const ir::Flow::Blocks& sources,
                            const std::vector<std::optional<Facts>>& on_exit) {
    const auto is_seen = [&](size_t source) { return on_exit[source].has_value(); };
    if (sources.empty() || !std::ranges::all_of(sources, is_seen)) return {};
    Facts common = on_exit[sources.front()].value();
    for (const size_t source : std::span(sources).subspan(1)) {
      std::erase_if(common, [&](const Fact& fact) {
        return std::ranges::count(on_exit[source].value(), fact.number, &Fact::number) == 0;
      });
    }
    return common;
  }

  bool is_fixed(const Operand& operand) const {
    return !operand.is_register() || usage_[operand.index].writes == 1;
  }

  // A copy with only what tells one read from another. Each operand is the first register that had
  // its value, so that `a.b.c` matches even where `a.b` is read twice.
  Instruction canonical(Op op, const Instruction& access, size_t operand_count) const {
    Instruction read = {
        .op = op, .index = access.index, .name = access.name, .is_raw = access.is_raw};
    for (Operand operand : std::span(access.operands).first(operand_count)) {
      if (operand.is_register() && equals_[operand.index]) {
        operand = {equals_[operand.index]->source, equals_[operand.index]->index, operand.type};
      }
      read.operands.push_back(operand);
    }
    return read;
  }

  bool can_be_repeated(const Instruction& read) {
    if (read.op == Op::kArithmetic) return read.is_raw && !lua::is_peek(read.name);
    if (read.op == Op::kGetCapture || read.op == Op::kGetBox) return true;
    // A second use of a global's string would stop it from being edited in place.
    if (read.op == Op::kGetGlobal) {
      const ir::Type held = {program_.globals[read.index].kinds};
      return !held.may_be(kind::kString) || held.may_be(kind::kTable);
    }
    return (read.op == Op::kGetField || read.op == Op::kGetIndex || read.op == Op::kLength) &&
           (read.is_raw || read.only_reads) && !heap_.may_lose_values(read.operands.front().type);
  }

  // Anything else is a plain load or sum, which reads better as it is than as a temporary.
  bool gains_from(const Instruction& read, const Fact& fact) const {
    if (read.op == Op::kGetCapture || read.op == Op::kGetBox || ir::is_slow_arithmetic(read))
      return true;
    if (read.op == Op::kGetIndex || read.op == Op::kLength || !read.is_raw) return true;
    if ((ir::effects_of(program_, read) & ir::effect::kRaises) != 0) return true;
    const ir::Kinds kinds = function_.registers[read.results.front()].kinds;
    return !needs_no_check(kinds) || (fact.is_from_store && fact.value.type.kinds != kinds);
  }

  const Fact* fact_about(const Instruction& read) const {
    const auto found = std::ranges::find_if(
        facts_, [&](const Fact& fact) { return is_same_read(fact.read, read); });
    if (found == facts_.end()) return nullptr;
    // A nil that was stored uncovers what the table inherits.
    const bool may_inherit =
        found->is_from_store && !read.is_raw && found->value.type.may_be(kind::kNil);
    return may_inherit ? nullptr : &*found;
  }

  void learn(Fact fact) {
    if (facts_.size() == kMostFacts) facts_.erase(facts_.begin());
    fact.number = facts_learnt_++;
    facts_.push_back(std::move(fact));
  }

  void forget_what_changes(const Instruction& each) {
    for (const ir::Register result : each.results) {
      std::erase_if(facts_, [&](const Fact& fact) { return mentions(fact, result); });
    }
    if ((ir::effects_of(program_, each) & ir::effect::kWrites) == 0) return;
    Writes writes;
    finder_.add(writes, each);
    std::erase_if(facts_, [&](const Fact& fact) {
      const bool is_constant = fact.read.op == Op::kArithmetic || fact.read.op == Op::kGetCapture;
      return !is_constant && finder_.may_change(writes, fact.read);
    });
  }

  void step_over_read(Instruction& each) {
    Instruction read = canonical(each.op, each, each.operands.size());
    const Operand result = Operand::of(each.results.front());
    if (const Fact* const known = fact_about(read)) {
      const Operand value = known->value;
      if (is_fixed(result) && is_fixed(value)) equals_[result.index] = first_with(value);
      if (gains_from(each, *known))
        each.become_copy_of(value.is_register() ? Operand::of(value.index) : value);
      forget_what_changes(each);
      return;
    }
    forget_what_changes(each);
    Fact fact = {std::move(read), Operand()};
    if (mentions(fact, result.index)) return;
    fact.value = result;
    learn(std::move(fact));
  }

  Operand first_with(const Operand& value) const {
    return value.is_register() ? equals_[value.index].value_or(value) : value;
  }

  void step(Instruction& each) {
    if (can_be_repeated(each)) return step_over_read(each);
    forget_what_changes(each);
    const std::optional<Op> op = read_for(each.op);
    if (!op || !each.is_raw) return;
    Instruction read = canonical(*op, each, each.operands.size() - 1);
    if (can_be_repeated(read)) learn({std::move(read), each.operands.back(), true});
  }

  const ir::Program& program_;
  const WriteFinder& finder_;
  AbstractHeap& heap_;
  ir::Function& function_;
  std::vector<ir::Usage> usage_;
  std::vector<std::optional<Operand>> equals_;  // For a register, an earlier one with its value.
  Facts facts_;
  size_t facts_learnt_ = 0;
};

}  // namespace

void remove_repeated_reads(ir::Program& program, AbstractHeap& heap) {
  const WriteFinder finder(program);
  for (ir::Function& function : program.functions) {
    ReadRemover(program, finder, heap, function).remove();
  }
}

}  // namespace cw::opt
