// Globals, captured variables and tables.

#include <algorithm>
#include <utility>

#include "compiler/emit/function_writer.h"
#include "compiler/emit/table_data.h"

namespace cw::emit {
namespace {

using ir::Op;
using enum Representation;
namespace kind = ir::kind;

Expression store(Expression place, Expression value) {
  return infix(std::move(place), "=", std::move(value), kOther);
}

// A temporary is named after the last two steps of the path to its value, such as "hitbox.x".
std::string last_step_of(const std::string& name) { return name.substr(name.find('.') + 1); }

}  // namespace

void FunctionWriter::write_global() {
  const ir::Global& info = program_.globals[instruction_->index];
  const Representation kept = representation_of(info.kinds);
  const Expression global = atom(data_.global(instruction_->index), kept);
  const bool is_root = kept == kValue || kept == kTable;
  if (instruction_->interns) {
    define(call("interned", {global}, kValue), info.name);
  } else if (instruction_->op == Op::kGetGlobal) {
    define(is_root ? method(global, ".get", {}, kValue) : global, info.name);
  } else if (is_root) {
    evaluate(acting(method(global, ".set", {value(operand(0))}, kOther)));
  } else {
    evaluate(acting(store(global, convert_implicitly(stored(operand(0), kept), kept))));
  }
}

void FunctionWriter::write_capture() {
  switch (instruction_->op) {
    case Op::kGetCapture: {
      const bool is_own = operand(0).source == Operand::Source::kSelf;
      Expression closure =
          is_own ? atom("closure") : method(boxed(operand(0)), ".closure", {}, kOther);
      // The operand may be known to be a closure only through an earlier check, so this read must
      // not move above that.
      if (!is_own) effects_ |= ir::effect::kReadsVariables;
      const ir::FunctionId owner = instruction_->capturer;
      const Expression place = atom(data_.capture(owner, instruction_->index));
      define(method(std::move(closure), "->capture", {place}, kValue),
             program_.functions[owner].captures[instruction_->index]);
      break;
    }
    case Op::kNewBox:
      define(call("Value", {call("new_box", {value(operand(0))}, kOther)}, kValue));
      break;
    case Op::kGetBox:
      define(method(boxed(operand(0)), ".box()->get", {}, kValue), name_of(operand(0)) + "_value");
      break;
    case Op::kSetBox:
      evaluate(acting(method(boxed(operand(0)), ".box()->set", {value(operand(1))}, kOther)));
      break;
    default: {
      Expressions arguments = {atom(data_.entry(instruction_->index)),
                               atom(data_.function_number(instruction_->index))};
      for (const Operand& capture : instruction_->operands) {
        arguments.push_back(boxed(capture));
      }
      define(call("Value", {call("new_closure", std::move(arguments), kOther)}, kValue),
             program_.functions[instruction_->index].name);
    }
  }
}

void FunctionWriter::write_new_table() {
  const ir::Constructor& constructor = program_.constructors[instruction_->index];
  const Expression shape = atom(data_.shape(instruction_->index));
  const auto field_count = std::ssize(constructor.fields);
  for (int64_t i = 0; i < field_count; ++i) {
    suggest(operand(i), program_.names[lua::index_of(constructor.fields[i])]);
  }

  // Code that is not hot has the runtime copy the values, which is much less to compile.
  const bool fields_lead =
      std::equal(constructor.fields.begin(), constructor.fields.end(), constructor.layout.begin());
  const bool is_copied = is_cold_ && fields_lead;
  const Expression capacity = integer(std::ssize(constructor.layout));
  Expression table;
  if (constructor.has_spare_items && !is_cold_) {
    const char* maker =
        constructor.is_only_looked_up ? "Table::make_for_keys" : "Table::make_for_items";
    table = call(maker, {shape, capacity}, kTable);
  } else if (constructor.layout.empty() && constructor.item_count == 0 && !is_cold_) {
    table = call("Table::make", {}, kTable);
  } else if (is_copied) {
    table = call("Table::make_from", {shape, integer(field_count), list(0)}, kTable);
  } else {
    table = call("Table::make", {shape, capacity, integer(constructor.item_count)}, kTable);
  }
  // Keeps calls from being folded into the stores that follow, where the new table would have to be
  // saved across them.
  if (!is_copied && !instruction_->operands.empty()) effects_ |= ir::effect::kUsesScratch;

  const Expression made = name_new_table(std::move(table));
  if (!is_copied) fill_new_table(made);
  if (constructor.later_items + constructor.later_keys != 0) {
    evaluate(method(made, "->reserve",
                    {integer(constructor.later_items), integer(constructor.later_keys)}, kOther));
  }
  finish_new_table(made);
}

void FunctionWriter::write_new_list() {
  const Expression shape = atom(data_.shape(instruction_->index));
  finish_new_table(name_new_table(call("Table::make_list", {shape, list(0)}, kTable)));
}

// Evaluates `table`, and returns a Table* variable that holds it.
Expression FunctionWriter::name_new_table(Expression table) {
  const std::string& name = program_.constructors[instruction_->index].name;
  const ir::Register result = instruction_->results.front();
  if (usage_[result].writes != 1 || variables_[result].representation != kTable)
    return hold(acting(std::move(table)), name);
  define(std::move(table), name);
  return mention(result, kTable);
}

void FunctionWriter::finish_new_table(const Expression& made) {
  const ir::Constructor& constructor = program_.constructors[instruction_->index];
  if (constructor.is_only_looked_up) {
    const char* allow = constructor.counts_items ? "->allow_holes_but_count" : "->allow_holes";
    evaluate(method(made, allow, {}, kOther));
  }
  const ir::Register result = instruction_->results.front();
  if (!made.is(result)) assign(result, made);
}

void FunctionWriter::write_expected_items() {
  Expressions arguments = {value(operand(0)), typed(operand(1)), typed(operand(2))};
  const bool has_keys = instruction_->op == Op::kExpectKeys;
  if (has_keys && operand(3).constant_number() != Fixed()) arguments.push_back(typed(operand(3)));
  const char* function = has_keys ? "expect_keys" : "expect_additions";
  evaluate(acting(call(function, std::move(arguments), kOther)));
}

void FunctionWriter::write_constant_table() {
  const ir::ConstantTable& table = program_.constant_tables[instruction_->index];
  const auto [name, is_new] = data_names_.try_emplace(instruction_->index);
  if (is_new) {
    const TableData written = table_data(data_, table);
    name->second = written.name;
    data_text_ += written.definitions;
  }
  define(method(atom(name->second), "->build", {}, kTable),
         program_.constructors[table.constructor].name);
}

// These stores have no effects, since nothing else can see the table yet.
void FunctionWriter::fill_new_table(const Expression& made) {
  const std::vector<ir::Name>& fields = program_.constructors[instruction_->index].fields;
  for (size_t i = 0; i < fields.size(); ++i) {
    const Expression slot = atom(data_.slot(instruction_->index, fields[i]));
    evaluate(store(method(made, "->inline_slot", {slot}, kValue), value(operand(i))));
  }
  Expressions items;
  for (size_t i = fields.size(); i < instruction_->operands.size(); ++i) {
    items.push_back(boxed(operand(i)));
  }
  if (!items.empty()) evaluate(method(made, "->fill", std::move(items), kOther));
}

// The first operand, which may be anything but a string, as a Table*.
Expression FunctionWriter::table() {
  if (operand(0).type.kinds == kind::kTable || instruction_->is_tentative)
    return convert(stored(operand(0), kTable), kTable);
  const bool is_length = instruction_->op == Op::kLength;
  return checked(0, "table", is_length ? Expressions{atom("Attempt::kLength")} : Expressions{},
                 kTable);
}

// A read of a table whose result is not used is here only because its operand may be no table.
bool FunctionWriter::write_only_check() {
  const Op op = instruction_->op;
  const bool is_read = op == Op::kGetField || op == Op::kGetIndex || op == Op::kLength;
  if (!is_read || usage_[instruction_->results.front()].reads != 0 ||
      (effects_ & ir::effect::kRunsLua) != 0 || operand(0).type.may_be(kind::kString)) {
    return false;
  }
  table();
  return true;
}

// Every possible table has the field in this slot, so any of their names for the slot will do.
Expression FunctionWriter::slot_number() {
  const std::span<const ir::Object> tables = program_.object_sets[operand(0).type.tables];
  if (tables.front().origin == ir::Object::Origin::kEnvironment)
    return call("index_of", {key_name()}, kOther);
  const std::string owner = last_step_of(name_of(operand(0)));
  const auto namesake = std::ranges::find_if(
      tables, [&](ir::Object table) { return program_.constructors[table.index].name == owner; });
  const ir::Object table = namesake == tables.end() ? tables.front() : *namesake;
  return atom(data_.slot(table.index, instruction_->name));
}

Expression FunctionWriter::field_slot() {
  if (operand(0).source == Operand::Source::kEnvironment)
    return atom(data_.environment_slot(instruction_->name), kValue);
  return method(table(), instruction_->slot_is_inline ? "->inline_slot" : "->slot", {slot_number()},
                kValue);
}

// The function for a read whose operand may be a string, or of which nothing is known.
std::string FunctionWriter::general_read(std::string_view operation) const {
  return instruction_->is_raw && !is_cold_ ? "raw_" + std::string(operation) : quick(operation);
}

Expression FunctionWriter::inherited_key() {
  if (instruction_->class_slot == 0) return key_name();
  return call("class_constant", {key_name(), integer(instruction_->class_slot)}, kOther);
}

void FunctionWriter::write_get_field() {
  const std::string& field = program_.names[lua::index_of(instruction_->name)];
  const std::string name = last_step_of(name_of(operand(0))) + "." + field;
  if (!program_.is_optimised || operand(0).type.may_be(kind::kString)) {
    define(call(general_read("field"), {value(operand(0)), key_name(), frame()}, kValue), name);
  } else if (instruction_->is_raw) {
    Expression own =
        instruction_->slot != 0 ? field_slot() : method(table(), "->get", {key_name()}, kValue);
    effects_ &= ~ir::effect::kRaises;
    define(std::move(own), name);
  } else if (instruction_->slot == 0) {
    const char* function = instruction_->is_never_own ? "inherited_field" : "field_or_inherited";
    define(call(function, {table(), inherited_key(), frame()}, kValue), name);
  } else {
    const char* function =
        instruction_->slot_is_inline ? "inline_slot_or_inherited" : "slot_or_inherited";
    define(call(function, {table(), slot_number(), inherited_key(), frame()}, kValue), name);
  }
}

void FunctionWriter::write_set_field() {
  suggest(operand(1), program_.names[lua::index_of(instruction_->name)]);
  if (!instruction_->is_raw) {
    evaluate(acting(call(quick("assign_field"),
                         {value(operand(0)), key_name(), value(operand(1)), frame()}, kOther)));
    return;
  }
  Expression write = instruction_->slot != 0
                         ? store(field_slot(), value(operand(1)))
                         : method(table(), "->set", {key_name(), value(operand(1))}, kOther);
  effects_ &= ~ir::effect::kRaises;
  evaluate(acting(std::move(write)));
}

// A key that is a number stays one, which picks the array part's overload.
Expression FunctionWriter::key() {
  suggest(operand(1), "key");
  const bool is_typed =
      program_.is_optimised && is_number(representation_of(operand(1).type.kinds));
  return is_typed ? typed(operand(1)) : boxed(operand(1));
}

Expression FunctionWriter::array_item() {
  return method(table(), instruction_->item_is_inline ? "->inline_item" : "->item",
                {as_int(1, typed(operand(1)))}, kValue);
}

void FunctionWriter::write_shifted_key() {
  const Representation kept = representation_of(operand(0).type.kinds);
  if (is_number(kept)) {
    define(infix(typed(operand(0)), "+", typed(operand(1)), kept), "key");
  } else {
    define(call("shifted_key", {value(operand(0)), typed(operand(1))}, kValue), "key");
  }
}

void FunctionWriter::write_get_index() {
  const std::string name = last_step_of(name_of(operand(0))) + ".item";
  if (!instruction_->is_raw || operand(0).type.may_be(kind::kString)) {
    define(call(general_read("index"), {value(operand(0)), key(), frame()}, kValue), name);
    return;
  }
  const bool is_string =
      operand(1).type.may_be(kind::kString) && !operand(1).type.may_be(kind::kNumber);
  Expression item = instruction_->is_in_array
                        ? array_item()
                        : method(table(), is_string ? "->get_by_string" : "->get", {key()}, kValue);
  effects_ &= ~ir::effect::kRaises;
  define(std::move(item), name);
}

void FunctionWriter::write_set_index() {
  const ir::Type& key_type = operand(1).type;
  if (!instruction_->is_raw) {
    Expressions arguments = values(instruction_->operands);
    arguments.push_back(frame());
    evaluate(acting(call("lua::assign", std::move(arguments), kOther)));
  } else if (key_type.is_within(kind::kNumber) || !key_type.may_be(kind::kNumber | kind::kNil)) {
    const char* setter = key_type.kinds == kind::kString ? "->set_by_string" : "->set";
    if (instruction_->is_lookup && key_type.is_surely(kind::kNumber)) setter = "->set_in_lookup";
    Expression write = instruction_->is_in_array
                           ? store(array_item(), value(operand(2)))
                           : method(table(), setter, {key(), value(operand(2))}, kOther);
    effects_ &= ~ir::effect::kRaises;
    evaluate(acting(std::move(write)));
  } else {
    evaluate(acting(call("lua::store", {table(), key(), value(operand(2)), frame()}, kOther)));
  }
}

}  // namespace cw::emit
