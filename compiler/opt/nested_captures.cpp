#include "compiler/opt/nested_captures.h"

#include <algorithm>
#include <optional>
#include <ranges>
#include <set>
#include <span>
#include <vector>

#include "compiler/ir/liveness.h"

namespace cw::opt {
namespace {

using ir::Instruction;
using ir::Op;
using ir::Operand;

// A closure that grew past this would cost more to make than its reads save.
constexpr size_t kMostCaptures = 12;

class Flattener {
 public:
  Flattener(ir::Program& program, AbstractHeap& heap)
      : program_(program), heap_(heap), makers_(program.functions.size()) {
    for (ir::FunctionId id = 0; id < program.functions.size(); ++id) {
      definitions_.emplace_back(program.functions[id]);
      ir::for_each_instruction(program.functions[id], [&](Instruction& each) {
        if (each.op == Op::kNewClosure) makers_[each.index].push_back({id, &each});
      });
    }
  }

  void flatten() {
    for (ir::FunctionId id = 0; id < program_.functions.size(); ++id) {
      ir::Function& function = program_.functions[id];
      ir::for_each_in_flow_order(function, ir::Flow(function), [&](Instruction& each) {
        if (each.op == Op::kGetCapture) shorten(definitions_[id], each);
      });
    }
    if (!grown_.empty()) drop_unread_captures();
  }

 private:
  // One of the places where a function's closures are made. Inlining may have left several.
  struct Maker {
    ir::FunctionId within;
    Instruction* instruction;
  };

  // Whether the table only ever holds the instruction's operands, if it has any.
  bool keeps_what_it_was_made_with(const Instruction& new_table) const {
    const ir::Constructor& made = program_.constructors[new_table.index];
    const TableFacts& facts = heap_.facts({ir::Object::Origin::kConstructor, new_table.index});
    return made.early_fields.empty() && !facts.is_copied_into && !facts.has_computed_keys() &&
           std::ranges::none_of(std::views::values(facts.fields), &TableFacts::Field::is_stored);
  }

  // An inlined function reads its captures from a closure that may have been made just before.
  static Operand source_of(const ir::Definitions& definitions, const Operand& value) {
    const Instruction* const read = definitions.of(value, Op::kGetCapture);
    const Instruction* const made =
        read == nullptr ? nullptr : definitions.of(read->operands.front(), Op::kNewClosure);
    if (made == nullptr || made->index != read->capturer) return value;
    const Operand& captured = made->operands[read->index];
    return definitions.is_fixed(captured) ? source_of(definitions, captured) : value;
  }

  // What `read` would give, for whichever of the `closures` belongs to its function. Nothing unless
  // they are all made in the function that `definitions` describes, and agree.
  static std::optional<Operand> capture_among(const ir::Definitions& definitions,
                                              std::span<const Operand> closures,
                                              const Instruction& read) {
    std::optional<Operand> value;
    for (const Operand& closure : closures) {
      if (closure.is_constant()) continue;
      const Instruction* const made = definitions.of(closure, Op::kNewClosure);
      if (made == nullptr) return std::nullopt;
      if (made->index != read.capturer) continue;
      const Operand captured = source_of(definitions, made->operands[read.index]);
      if (!definitions.is_fixed(captured) || (value && !value->is_same_as(captured)))
        return std::nullopt;
      value = captured;
    }
    return value;
  }

  // For each maker of `outer`'s closure, the operand that `inner` would give, or else no operands.
  // `outer` reads either the closure of `inner`, or a table that holds it.
  std::vector<Operand> values_at_makers(const Instruction& outer, const Instruction& inner,
                                        bool is_in_table) const {
    std::vector<Operand> values;
    for (const Maker& maker : makers_[outer.capturer]) {
      const ir::Definitions& definitions = definitions_[maker.within];
      std::span<const Operand> closures(&maker.instruction->operands[outer.index], 1);
      if (is_in_table) {
        const Instruction* const table = definitions.of(closures.front(), Op::kNewTable);
        if (table == nullptr || !keeps_what_it_was_made_with(*table)) return {};
        closures = table->operands;
      }
      const std::optional<Operand> value = capture_among(definitions, closures, inner);
      if (!value) return {};
      values.push_back(*value);
    }
    return values;
  }

  std::optional<uint32_t> capture_of(ir::FunctionId id, const std::vector<Operand>& values,
                                     const std::string& name) {
    std::vector<std::string>& names = program_.functions[id].captures;
    for (uint32_t index = 0; index < names.size(); ++index) {
      const auto gives = [&](const Maker& maker, const Operand& value) {
        return maker.instruction->operands[index].is_same_as(value);
      };
      if (std::ranges::equal(makers_[id], values, gives)) return index;
    }
    if (names.size() >= kMostCaptures) return std::nullopt;
    names.push_back(name);
    for (size_t i = 0; i < values.size(); ++i) {
      makers_[id][i].instruction->operands.push_back(values[i]);
    }
    grown_.insert(id);
    return names.size() - 1;
  }

  void shorten(const ir::Definitions& definitions, Instruction& inner) {
    const Operand& closure = inner.operands.front();
    const Instruction* const look_up = definitions.of(closure, Op::kGetIndex);
    const bool is_in_table = look_up != nullptr && look_up->is_raw;
    const Instruction* const outer =
        definitions.of(is_in_table ? look_up->operands.front() : closure, Op::kGetCapture);
    if (outer == nullptr || !definitions.is_fixed(outer->operands.front())) return;
    const std::vector<Operand> values = values_at_makers(*outer, inner, is_in_table);
    if (values.empty()) return;
    const std::string name = program_.functions[inner.capturer].captures[inner.index];
    if (const std::optional<uint32_t> index = capture_of(outer->capturer, values, name)) {
      inner.operands = outer->operands;
      inner.capturer = outer->capturer;
      inner.index = *index;
    }
  }

  // For each function that has grown, the reads of its captures whose results are used. The others
  // become empty charges.
  std::vector<std::vector<Instruction*>> keep_used_reads() {
    std::vector<std::vector<Instruction*>> reads(program_.functions.size());
    for (ir::Function& function : program_.functions) {
      const std::vector<ir::Usage> usage = ir::count_usage(function);
      ir::for_each_instruction(function, [&](Instruction& each) {
        if (each.op != Op::kGetCapture || !grown_.contains(each.capturer)) return;
        if (usage[each.results.front()].reads != 0) {
          reads[each.capturer].push_back(&each);
        } else {
          each.drop();
          thinned_.insert(&function);
        }
      });
    }
    return reads;
  }

  void drop_capture(ir::FunctionId id, uint32_t index, const std::vector<Instruction*>& reads) {
    std::vector<std::string>& names = program_.functions[id].captures;
    names.erase(names.begin() + index);
    for (const Maker& maker : makers_[id]) {
      maker.instruction->operands.erase(maker.instruction->operands.begin() + index);
    }
    for (Instruction* const read : reads) {
      if (read->index > index) --read->index;
    }
  }

  // One capture always stays, since a function with none has a single closure for all its makers.
  void drop_unread_captures() {
    const std::vector<std::vector<Instruction*>> reads = keep_used_reads();
    for (const ir::FunctionId id : grown_) {
      const std::vector<std::string>& names = program_.functions[id].captures;
      for (auto index = static_cast<uint32_t>(names.size()); index-- > 0 && names.size() > 1;) {
        if (std::ranges::count(reads[id], index, &Instruction::index) == 0)
          drop_capture(id, index, reads[id]);
      }
    }
    for (ir::Function* const function : thinned_) {
      for (ir::Block& block : function->blocks) {
        block.erase_dropped();
      }
    }
  }

  ir::Program& program_;
  AbstractHeap& heap_;
  std::vector<ir::Definitions> definitions_;
  std::vector<std::vector<Maker>> makers_;  // By function.
  std::set<ir::FunctionId> grown_;
  std::set<ir::Function*> thinned_;  // Those in which a read has become an empty charge.
};

}  // namespace

void flatten_nested_captures(ir::Program& program, AbstractHeap& heap) {
  Flattener(program, heap).flatten();
}

}  // namespace cw::opt
