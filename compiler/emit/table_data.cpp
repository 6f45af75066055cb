#include "compiler/emit/table_data.h"

#include <utility>

#include "compiler/emit/expression.h"
#include "compiler/emit/printer.h"
#include "compiler/emit/spelling.h"

namespace cw::emit {
namespace {

class DataWriter {
 public:
  DataWriter(ChunkData& data, const ir::ConstantTable& table) : data_(data), table_(table) {}

  TableData write() && {
    const std::string first = data_.claim_data_name(table_.constructor);
    name_ = first;
    add_table(table_, 1);
    end_array();
    return {"data::" + first, in_namespace("data", arrays_)};
  }

 private:
  // Clang takes more than linear time on one initialiser.
  static constexpr size_t kMostCharacters = 12000;

  // Each array goes before the earlier one, which points to it.
  void end_array() {
    arrays_.insert(0, "constexpr Datum " + name_ + "[] = {" + std::exchange(text_, "") + "\n};\n");
  }

  void go_on_in_new_array(size_t depth) {
    const std::string rest = data_.claim_data_name(table_.constructor);
    add(rest, depth);
    end_array();
    name_ = rest;
    begin_line(depth);
  }

  void begin_line(size_t depth) {
    line_start_ = text_.size();
    text_ += "\n" + std::string(2 * depth - 1, ' ');
  }

  void add(const std::string& datum, size_t depth) {
    if (text_.size() - line_start_ + datum.size() >= kColumns) begin_line(depth + 1);
    text_ += " " + datum + ",";
  }

  std::string constant(const ir::Operand& operand) {
    switch (operand.source) {
      case ir::Operand::Source::kBoolean:
        return operand.index != 0 ? "true" : "false";
      case ir::Operand::Source::kNumber:
        return print(number_literal(Fixed::from_raw(operand.index), Representation::kFixed))
            .unbroken();
      case ir::Operand::Source::kString:
        return data_.string_object(operand.index);
      default:
        return "Datum::kNil";
    }
  }

  std::string plan(uint32_t id) {
    const ir::Constructor& made = data_.program().constructors[id];
    std::vector<std::string> members;
    if (const uint32_t items = made.item_count + made.later_items; items != 0)
      members.push_back(".items = " + std::to_string(items));
    if (made.later_keys != 0)
      members.push_back(".hashed_keys = " + std::to_string(made.later_keys));
    if (!made.layout.empty()) members.push_back(".shape = " + data_.shape(id));
    if (made.is_only_looked_up) members.emplace_back(".allows_holes = true");
    return "TablePlan{" + comma_separated(members) + "}";
  }

  void add_table(const ir::ConstantTable& table, size_t depth) {
    begin_line(depth);
    add(plan(table.constructor), depth);
    for (const ir::ConstantTable::Entry& entry : table.entries) {
      if (text_.size() > kMostCharacters) go_on_in_new_array(depth);
      if (const auto* name = std::get_if<ir::Name>(&entry.key)) add(data_.name(*name), depth);
      if (const auto* key = std::get_if<ir::Operand>(&entry.key))
        add("Datum::kKey, " + constant(*key), depth);
      if (entry.inner.empty()) {
        add(constant(entry.value), depth);
      } else {
        add_table(entry.inner.front(), depth + 1);
      }
    }
    add("Datum::kEnd", depth);
  }

  ChunkData& data_;
  const ir::ConstantTable& table_;
  std::string arrays_;
  std::string name_;  // Of the array that `text_` is for.
  std::string text_;
  size_t line_start_ = 0;
};

}  // namespace

TableData table_data(ChunkData& data, const ir::ConstantTable& table) {
  return DataWriter(data, table).write();
}

}  // namespace cw::emit
