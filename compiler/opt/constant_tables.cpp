#include "compiler/opt/constant_tables.h"

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "compiler/ir/liveness.h"
#include "runtime/lua/constant_table.h"

namespace cw::opt {
namespace {

using ir::Instruction;
using ir::Op;
using ir::Operand;

// A smaller table stays as code, which still compiles quickly and runs faster.
constexpr size_t kLeastEntries = 32;

// Follows the tables that one block makes, for as long as each is only being filled with constants.
class TableGatherer {
 public:
  TableGatherer(ir::Program& program, const std::vector<ir::Usage>& usage, ir::Block& block)
      : program_(program),
        usage_(usage),
        instructions_(block.instructions),
        is_absorbed_(instructions_.size()) {}

  void gather() {
    for (place_ = 0; place_ < instructions_.size(); ++place_) {
      const Instruction& instruction = instructions_[place_];
      if (instruction.op == Op::kNewTable ? begin(instruction) : fill(instruction)) continue;
      for (const Operand& operand : instruction.operands) {
        if (operand.is_register()) finish(operand.index);
      }
    }
    while (!open_.empty()) {
      finish(open_.begin()->first);
    }
    std::vector<Instruction> kept;
    for (size_t place = 0; place < instructions_.size(); ++place) {
      if (!is_absorbed_[place]) kept.push_back(std::move(instructions_[place]));
    }
    instructions_ = std::move(kept);
  }

 private:
  struct OpenTable {
    ir::ConstantTable data;
    std::vector<size_t> places;  // Positions of its instructions. The first one creates it.
    int32_t items = 0;
    uint32_t stores = 0;  // The instructions that have read its register to fill it.
    uint32_t depth = 1;
  };

  // Whether each value is a constant, or a constant table that has no later use.
  bool can_hold(std::span<const Operand> values) const {
    return std::ranges::all_of(values, [this](const Operand& value) {
      if (!value.is_register()) return value.is_scalar_constant();
      const auto inner = open_.find(value.index);
      return inner != open_.end() && usage_[value.index].reads == inner->second.stores + 1 &&
             inner->second.depth < lua::kDeepestConstantTable;
    });
  }

  void add_entry(OpenTable& table, ir::ConstantTable::Key key, const Operand& value) {
    ++table.data.size;
    if (!value.is_register()) {
      table.data.entries.push_back({key, value});
      return;
    }
    OpenTable inner = std::move(open_.extract(value.index).mapped());
    table.places.insert(table.places.end(), inner.places.begin(), inner.places.end());
    table.depth = std::max(table.depth, inner.depth + 1);
    table.data.size += inner.data.size;
    table.data.entries.push_back({key, {}, {std::move(inner.data)}});
  }

  // The key after the last item's need not be written out.
  void add_keyed(OpenTable& table, const Operand& key, const Operand& value) {
    const bool is_item = key.constant_number() == Fixed(table.items + 1);
    if (is_item) ++table.items;
    add_entry(table, is_item ? ir::ConstantTable::Key() : key, value);
  }

  void add_items(OpenTable& table, uint32_t first, std::span<const Operand> items) {
    for (const Operand& item : items) {
      add_keyed(table, Operand::number(Fixed(static_cast<int32_t>(first++))), item);
    }
  }

  bool begin(const Instruction& made) {
    const ir::Constructor& constructor = program_.constructors[made.index];
    const bool has_room =
        std::max(constructor.later_items, constructor.later_keys) <= lua::Table::kMaxIndex;
    if (!has_room || usage_[made.results.front()].writes != 1 || !can_hold(made.operands))
      return false;
    OpenTable table = {.data = {made.index}, .places = {place_}};
    for (size_t i = 0; i < constructor.fields.size(); ++i) {
      add_entry(table, constructor.fields[i], made.operands[i]);
    }
    add_items(table, 1, std::span(made.operands).subspan(constructor.fields.size()));
    open_[made.results.front()] = std::move(table);
    return true;
  }

  bool fill(const Instruction& store) {
    const bool stores = store.op == Op::kSetItems ||
                        ((store.op == Op::kSetField || store.op == Op::kSetIndex) && store.is_raw);
    if (!stores || store.takes_open || !store.operands.front().is_register()) return false;
    const ir::Register filled = store.operands.front().index;
    const std::span<const Operand> values = std::span(store.operands).subspan(1);
    const auto is_itself = [&](const Operand& value) { return value.is(filled); };
    if (!open_.contains(filled) || !can_hold(values) || std::ranges::any_of(values, is_itself))
      return false;

    OpenTable& table = open_.at(filled);
    if (store.op == Op::kSetItems) {
      const uint32_t room = program_.constructors[table.data.constructor].later_items;
      if (store.index - 1 + values.size() > room) return false;
      add_items(table, store.index, values);
    } else if (store.op == Op::kSetField) {
      add_entry(table, store.name, values.back());
    } else {
      if (values.front().is_register() || values.front().type.may_be(ir::kind::kNil)) return false;
      add_keyed(table, values.front(), values.back());
    }
    ++table.stores;
    table.places.push_back(place_);
    return true;
  }

  void finish(ir::Register reg) {
    auto node = open_.extract(reg);
    if (node.empty() || node.mapped().data.size < kLeastEntries) return;
    OpenTable& table = node.mapped();
    for (const size_t place : std::span(table.places).subspan(1)) {
      is_absorbed_[place] = true;
    }
    Instruction& made = instructions_[table.places.front()];
    made.op = Op::kConstantTable;
    made.operands.clear();
    made.index = static_cast<uint32_t>(program_.constant_tables.size());
    program_.constant_tables.push_back(std::move(table.data));
  }

  ir::Program& program_;
  const std::vector<ir::Usage>& usage_;
  std::vector<Instruction>& instructions_;
  std::vector<bool> is_absorbed_;
  std::map<ir::Register, OpenTable> open_;
  size_t place_ = 0;
};

}  // namespace

void make_tables_from_data(ir::Program& program) {
  for (ir::Function& function : program.functions) {
    const std::vector<ir::Usage> usage = ir::count_usage(function);
    for (ir::Block& block : function.blocks) {
      TableGatherer(program, usage, block).gather();
    }
  }
}

}  // namespace cw::opt
