#include "compiler/opt/early_fields.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <span>

#include "compiler/ir/flow.h"
#include "compiler/opt/calls.h"

namespace cw::opt {
namespace {

using ir::Instruction;
using ir::Op;
using ir::Operand;
using FieldNames = std::set<ir::Name>;

// Among a table's fields, this stands for its metatable.
constexpr ir::Name kItsMetatable = ir::Name::kNone;

// Keeps the search linear in the size of the function.
constexpr size_t kMostStepsWithoutStore = 64;

// What is known of a new table while only the function that made it can reach it.
struct Unseen {
  FieldNames fields;                  // The fields that it has been given so far.
  std::set<ir::Register> holders;     // The registers that surely hold it.
  std::set<ir::Register> leads = {};  // They may hold it, or a closure that captured it.
  std::optional<uint32_t> global = {};
  bool holds_a_lead = false;

  bool is_in(const Operand& operand) const {
    return operand.is_register() && holders.contains(operand.index);
  }
  bool is_behind(const Operand& operand) const {
    return is_in(operand) || (operand.is_register() && leads.contains(operand.index));
  }
};

template <typename Set>
void keep_common(Set& kept, const Set& other) {
  std::erase_if(kept, [&](const auto& each) { return !other.contains(each); });
}

// Follows a table forward from its constructor, on each path until other code may read it.
class TableFollower {
 public:
  TableFollower(const ir::Program& program, const ir::Function& function, const ir::Flow& flow)
      : program_(program), function_(function), flow_(flow) {}

  FieldNames fields_when_seen(size_t block, size_t place) && {
    const Instruction& maker = function_.blocks[block].instructions[place];
    const std::vector<ir::Name>& own = program_.constructors[maker.index].fields;
    follow({{own.begin(), own.end()}, {maker.results.front()}}, block, place + 1);
    while (!waiting_.empty()) {
      auto next = waiting_.extract(waiting_.begin());
      follow(std::move(next.mapped()), next.key(), 0);
    }
    return when_seen_.value_or(FieldNames());
  }

 private:
  void note_seen(const Unseen& table) {
    if (!when_seen_) when_seen_ = table.fields;
    keep_common(*when_seen_, table.fields);
  }

  void follow(Unseen table, size_t block, size_t place) {
    for (const Instruction& each : std::span(function_.blocks[block].instructions).subspan(place)) {
      if (++idle_steps_ > kMostStepsWithoutStore || !step(table, each)) {
        note_seen(table);
        return;
      }
    }
    if (flow_.successors(block).empty()) note_seen(table);
    for (const size_t next : flow_.successors(block)) {
      // Blocks are visited once, in source order, so a backward jump ends the search.
      if (next <= block || !arrive(table, next)) note_seen(table);
    }
  }

  bool arrive(const Unseen& table, size_t block) {
    Unseen& known = waiting_.try_emplace(block, table).first->second;
    if (known.global != table.global) return false;
    keep_common(known.fields, table.fields);
    known.leads.insert(table.leads.begin(), table.leads.end());
    std::ranges::set_symmetric_difference(known.holders, table.holders,
                                          std::inserter(known.leads, known.leads.end()));
    keep_common(known.holders, table.holders);
    known.holds_a_lead = known.holds_a_lead || table.holds_a_lead;
    return true;
  }

  bool lets_others_run(const Instruction& instruction) const {
    const ir::Effects letting = ir::effect::kRunsLua | ir::caught_errors(program_);
    return (ir::effects_of(program_, instruction) & letting) != 0;
  }

  bool only_sets_metatable(const Unseen& table, const Instruction& call) const {
    return call.op == Op::kCall && call.operands.size() == 3 && call.results.empty() &&
           !call.gives_open && !call.takes_open &&
           is_builtin(program_, call.operands[0], "setmetatable") &&
           !table.is_behind(call.operands[2]);
  }

  // False if the instruction may let the table be seen.
  bool step(Unseen& table, const Instruction& each) {
    const bool is_first = !each.operands.empty() && table.is_in(each.operands.front());
    if (each.op == Op::kSetField && each.is_raw && is_first) {
      if (table.fields.insert(each.name).second) idle_steps_ = 0;
      table.holds_a_lead = table.holds_a_lead || table.is_behind(each.operands.back());
      return true;
    }
    if (table.global && lets_others_run(each)) return false;
    if (each.op == Op::kSetGlobal && is_first && !table.global) {
      table.global = each.index;
      return true;
    }
    const bool is_its_global =
        each.info().subject == ir::Subject::kGlobal && each.index == table.global;
    if (is_its_global && each.op == Op::kSetGlobal) return false;

    const bool is_used = std::ranges::any_of(
        each.operands, [&](const Operand& operand) { return table.is_behind(operand); });
    const bool gives_it = is_its_global || (each.op == Op::kCopy && is_first);
    const bool captures_it = is_used && each.op == Op::kNewClosure;
    const bool reads_given_field = each.op == Op::kGetField && each.is_raw && is_first &&
                                   table.fields.contains(each.name) && !table.holds_a_lead;
    if (only_sets_metatable(table, each)) {
      if (table.is_in(each.operands[1])) table.fields.insert(kItsMetatable);
    } else if (is_used && !gives_it && !captures_it && !reads_given_field) {
      return false;
    }
    for (const ir::Register result : each.results) {
      table.holders.erase(result);
      table.leads.erase(result);
      if (gives_it) table.holders.insert(result);
      if (captures_it) table.leads.insert(result);
    }
    return true;
  }

  const ir::Program& program_;
  const ir::Function& function_;
  const ir::Flow& flow_;
  std::map<size_t, Unseen> waiting_;  // On entry to each block.
  std::optional<FieldNames> when_seen_;
  size_t idle_steps_ = 0;
};

}  // namespace

void find_early_fields(ir::Program& program) {
  // Inlining may have copied a constructor.
  std::map<uint32_t, FieldNames> at_every_copy;
  for (const ir::Function& function : program.functions) {
    const ir::Flow flow(function);
    for (const size_t block : flow.order()) {
      const std::vector<Instruction>& instructions = function.blocks[block].instructions;
      for (size_t place = 0; place < instructions.size(); ++place) {
        if (instructions[place].op != Op::kNewTable) continue;
        const FieldNames fields =
            TableFollower(program, function, flow).fields_when_seen(block, place);
        keep_common(at_every_copy.try_emplace(instructions[place].index, fields).first->second,
                    fields);
      }
    }
  }
  for (const auto& [index, fields] : at_every_copy) {
    ir::Constructor& constructor = program.constructors[index];
    for (const ir::Name name : fields) {
      if (name == kItsMetatable) {
        constructor.has_early_metatable = true;
      } else if (std::ranges::count(constructor.fields, name) == 0) {
        constructor.early_fields.insert(name);
      }
    }
  }
}

}  // namespace cw::opt
