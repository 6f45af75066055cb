// Table constructors.

#include <algorithm>
#include <utility>

#include "compiler/ir/costs.h"
#include "compiler/ir/lowering.h"

namespace cw::ir {
namespace {

constexpr size_t kMaxItemsAtOnce = 16;
constexpr size_t kMaxFieldsAtOnce = 96;
// Lua stores items in batches too, which shows when an item and a key name the same index.
constexpr size_t kItemsPerBatch = 50;

bool ends_open(const syntax::Table& table) {
  return !table.fields.empty() && table.fields.back().key == nullptr &&
         table.fields.back().value->is_multi_valued();
}

}  // namespace

uint32_t Lowering::add_constructor(Constructor constructor) {
  std::vector<Constructor>& all = symbols_.program().constructors;
  const std::string& path = table_name_.empty() ? function_.name : table_name_;
  constructor.name = path.substr(path.find_last_of(".:") + 1);
  constructor.layout = constructor.fields;
  all.push_back(std::move(constructor));
  return static_cast<uint32_t>(all.size() - 1);
}

// Most constructors hold a few items and distinct names. Their table can be made complete, after
// the values, so that inference never sees a field that is nil only because it is yet to be stored.
std::optional<Constructor> Lowering::plan_at_once(const syntax::Table& table) {
  if (ends_open(table)) return std::nullopt;
  Constructor plan;
  for (const syntax::TableField& field : table.fields) {
    if (field.key == nullptr) {
      if (++plan.item_count > kMaxItemsAtOnce) return std::nullopt;
      continue;
    }
    const auto* key = std::get_if<syntax::String>(&field.key->node);
    const std::optional<Name> name = key == nullptr ? std::nullopt : symbols_.name(key->value);
    if (!name || plan.fields.size() == kMaxFieldsAtOnce ||
        std::ranges::count(plan.fields, *name) != 0) {
      return std::nullopt;
    }
    plan.fields.push_back(*name);
  }
  return plan;
}

Operand Lowering::table(const syntax::Table& table) {
  builder_.owe(cost::kInstruction);
  const std::string outer_name = table_name_;
  if (!table.name.empty()) table_name_ = table.name;
  std::optional<Constructor> plan = plan_at_once(table);
  const Operand made = plan ? table_at_once(table, std::move(*plan)) : table_piecemeal(table);
  table_name_ = outer_name;
  return made;
}

Operand Lowering::table_at_once(const syntax::Table& table, Constructor plan) {
  std::vector<Operand> values;
  std::vector<Operand> items;
  for (const syntax::TableField& field : table.fields) {
    const OnLineOf line(*this, *field.value);
    if (field.key == nullptr) {
      items.push_back(loaded(*field.value));
    } else {
      values.push_back(value(*field.value));
      builder_.owe(cost::kInstruction);
    }
  }
  if (!items.empty()) builder_.owe(cost::kInstruction);
  values.insert(values.end(), items.begin(), items.end());
  return builder_.compute({.op = Op::kNewTable,
                           .operands = std::move(values),
                           .index = add_constructor(std::move(plan))});
}

Operand Lowering::table_piecemeal(const syntax::Table& table) {
  Constructor plan;
  for (const syntax::TableField& field : table.fields) {
    if (field.key == nullptr) {
      ++plan.later_items;
    } else if (!std::holds_alternative<syntax::String>(field.key->node)) {
      ++plan.later_keys;
    }
  }
  if (ends_open(table)) --plan.later_items;
  const Register made = function_.new_register();
  builder_.add({.op = Op::kNewTable, .results = {made}, .index = add_constructor(plan)});

  Instruction batch = {.op = Op::kSetItems, .operands = {Operand::of(made)}, .index = 1};
  const auto store_batch = [&] {
    if (batch.operands.size() == 1 && !batch.takes_open) return;
    builder_.owe(cost::kInstruction);
    builder_.add(batch);
    batch.index += static_cast<uint32_t>(batch.operands.size() - 1);
    batch.operands.resize(1);
  };
  for (const syntax::TableField& field : table.fields) {
    if (batch.operands.size() > kItemsPerBatch) store_batch();
    const OnLineOf line(*this, *field.value);
    if (field.key != nullptr) {
      const auto [key, stored] = operands(*field.key, *field.value);
      builder_.owe(cost::kInstruction);
      set(Operand::of(made), key, stored, site(field.key->position));
    } else if (&field == &table.fields.back() && ends_open(table)) {
      batch.takes_open = list({field.value.get(), 1}).is_open;
    } else {
      batch.operands.push_back(loaded(*field.value));
    }
  }
  store_batch();
  return Operand::of(made);
}

}  // namespace cw::ir
