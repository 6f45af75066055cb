// What the instructions on tables do to types. It mirrors runtime/lua/operations.cpp.

#include <algorithm>

#include "compiler/opt/interpreter.h"

namespace cw::opt {

using ir::Name;
using ir::Object;
using ir::Op;
using ir::Type;
namespace kind = ir::kind;

Type Interpreter::index(Type object, Type key, Name name) {
  Type result;
  // Widens `object` by all that `__index` may lead to, until it stops growing.
  for (Type known; known != object;) {
    known = object;
    result = name == Name::kNone ? heap_.element(object, key) : heap_.field(object, name);
    if (!result.may_be(kind::kNil)) break;
    const Type next = handlers(object, Name::kIndex);
    result =
        join(result, call_handlers(next.only(kind::kFunction), {object.only(kind::kTable), key}));
    heap_.note_reached_otherwise(next);
    object = join(object, next.only(kind::kTable | kind::kString));
  }
  return object.may_be(kind::kString) ? join(result, {kind::kString | kind::kNil}) : result;
}

void Interpreter::assign(Type object, Type key, Name name, Type value) {
  for (Type known; known != object;) {
    known = object;
    if (name != Name::kNone && !heap_.field(object, name).may_be(kind::kNil)) break;
    const Type next = handlers(object, Name::kNewIndex);
    call_handlers(next.only(kind::kFunction), {object.only(kind::kTable), key, value});
    heap_.note_reached_otherwise(next);
    object = join(object, next.only(kind::kTable));
  }
  if (name == Name::kNone) {
    heap_.store_element(object, key, value);
  } else {
    heap_.store_field(object, name, value);
  }
}

bool Interpreter::copy_entry() {
  const EntryCopies& copies = functions_[now_->id].entry_copies;
  const auto copy = copies.find(now_->instruction);
  if (copy == copies.end() || handlers(operand(0), Name::kNewIndex).kinds != 0) return false;
  const Type source = copy->second.step->operands.front().type;
  if (operand(1).may_be(kind::kString)) {
    heap_.store_under_strings_of(
        source, operand(0), copy->second.keeps_value ? std::nullopt : std::optional(operand(2)));
  }
  heap_.store_element(operand(0), operand(1).without(kind::kString), operand(2));
  return true;
}

Type Interpreter::new_table() {
  const Object table = {Object::Origin::kConstructor, now_->instruction->index};
  const Type type = heap_.type_of(table);
  const std::vector<Name>& fields = program_.constructors[table.index].fields;
  for (const Name field : program_.constructors[table.index].early_fields) {
    heap_.define_field(table, field, {});
  }
  if (program_.constructors[table.index].has_early_metatable) heap_.define_metatable(table);
  for (size_t i = 0; i < now_->instruction->operands.size(); ++i) {
    const Name field = i < fields.size()
                           ? fields[i]
                           : field_for_index(Fixed(static_cast<int32_t>(i - fields.size() + 1)));
    if (field != Name::kNone) {
      heap_.define_field(table, field, operand(i));
    } else {
      heap_.store_element(type, {kind::kWhole}, operand(i));
    }
  }
  return type;
}

Type Interpreter::define_list(Object list, const ValueList& items) {
  for (uint32_t i = 0; i < kIndexFieldCount; ++i) {
    // The last of these fields stands for all later items too.
    const Type later = i + 1 == kIndexFieldCount ? items.from(i).any(program_.object_sets) : Type();
    heap_.define_field(list, field_for_index(Fixed(static_cast<int32_t>(i + 1))),
                       join(items.at(i), later));
  }
  return heap_.type_of(list);
}

std::vector<Interpreter::Key> Interpreter::possible_keys() {
  const ir::Instruction& access = *now_->instruction;
  if (access.name != Name::kNone) return {{{kind::kString}, access.name}};
  if (const std::optional<Fixed> number = access.operands[1].constant_number())
    return {{operand(1), field_for_index(*number)}};
  std::vector<Key> keys;
  for (const std::string_view text : strings_.texts(operand(1))) {
    keys.push_back({operand(1).only(kind::kString), name_of_text(text)});
  }
  const Type others = keys.empty() ? operand(1) : operand(1).without(kind::kString);
  if (others.kinds != 0 || keys.empty()) keys.push_back({others});
  return keys;
}

void Interpreter::execute_read() {
  ir::Instruction& read = *now_->instruction;
  const std::vector<Key> keys = possible_keys();
  Type result;
  for (const Key& key : keys) {
    result = join(result, index(operand(0), key.type, key.name));
  }
  const Type tables = operand(0).only(kind::kTable | kind::kString);
  read.only_reads = !read.is_raw && heap_.inherits_plainly(tables);
  const auto is_found = [&](const Key& key) {
    return key.name != Name::kNone && heap_.surely_finds(tables, key.name);
  };
  narrow(0, kind::kTable | kind::kString);
  give(read.only_reads && std::ranges::all_of(keys, is_found) ? result.without(kind::kNil)
                                                              : result);
}

void Interpreter::execute_write() {
  narrow(0, kind::kTable);
  if (copy_entry()) return;
  for (const Key& key : possible_keys()) {
    assign(operand(0), key.type, key.name, now_->instruction->operands.back().type);
  }
}

void Interpreter::execute_table() {
  switch (now_->instruction->op) {
    case Op::kNewTable:
      give(new_table());
      break;
    case Op::kNewList: {
      const Object list = {Object::Origin::kConstructor, now_->instruction->index};
      heap_.note_reached_otherwise(heap_.type_of(list));
      give(define_list(list, operands_from(0)));
      break;
    }
    case Op::kSetItems:
      heap_.store_element(operand(0), {kind::kWhole}, operands_from(1).any(program_.object_sets));
      break;
    case Op::kGetField:
    case Op::kGetIndex:
      execute_read();
      break;
    default:
      execute_write();
  }
}

// The value's type leaves out nil: a loop reads it only if the key is not nil, and then neither is
// it.
void Interpreter::execute_step() {
  const Type table = operand(0);
  const auto entry = [&](Type key) {
    const Type value = heap_.element(table, key).without(kind::kNil);
    return ValueList::exactly({join(key, {kind::kNil}), value});
  };
  switch (now_->instruction->op) {
    case Op::kAllBegin:
      give(all_begin(table));
      break;
    case Op::kAllStep:
      if (table.may_be(kind::kString)) now_->instruction->is_raw = false;
      give(ValueList::exactly({all_step(table), {kind::kWhole}}));
      break;
    case Op::kNextStep:
      give(entry(heap_.keys(table)));
      break;
    default:
      heap_.note_reached_otherwise(table);
      give(entry({kind::kWhole}));
  }
}

}  // namespace cw::opt
