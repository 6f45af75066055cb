#include "compiler/opt/abstract_heap.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

namespace cw::opt {

using ir::Name;
using ir::Object;
using ir::Type;
namespace kind = ir::kind;

namespace {

constexpr int kLongestPlainInheritance = 8;

}  // namespace

Name field_for_index(Fixed key) {
  const auto place = static_cast<uint32_t>(key.to_int() - 1);
  return key.is_whole() && place < kIndexFieldCount ? static_cast<Name>(lua::kMaxNames + place)
                                                    : Name::kNone;
}

TableFacts& AbstractHeap::facts_of(Object table) {
  std::vector<std::unique_ptr<TableFacts>>& kin = tables_.at(static_cast<size_t>(table.origin));
  if (table.index >= kin.size()) kin.resize(table.index + 1);
  if (!kin[table.index]) kin[table.index] = std::make_unique<TableFacts>();
  return *kin[table.index];
}

Type AbstractHeap::type_of(Object object) {
  const ir::ObjectSets::Id set = sets_->only(object);
  if (object.origin < Object::Origin::kFunction) return {.kinds = kind::kTable, .tables = set};
  return {.kinds = kind::kFunction, .functions = set};
}

void AbstractHeap::widen(Type& cell, Type value) {
  ++work_;
  const Type wider = unite(*sets_, cell, value);
  if (wider == cell) return;
  cell = wider;
  grew_ = true;
}

void AbstractHeap::widen(ValueList& cell, const ValueList& values) {
  work_ += 4;
  if (cell.absorb(*sets_, values)) grew_ = true;
}

bool AbstractHeap::grew() {
  answers_.clear();
  return std::exchange(grew_, false);
}

template <typename Read>
Type AbstractHeap::gather(Type tables, Question question, Read read) {
  const std::span<const Object> members = (*sets_)[tables.tables];
  if (members.size() <= 1) return members.empty() ? Type{} : read(facts_of(members.front()));
  const auto [answer, is_new] = answers_.try_emplace(key_of(tables, question));
  if (is_new) {
    work_ += members.size();
    for (const Object table : members) {
      answer->second = unite(*sets_, answer->second, read(facts_of(table)));
    }
  }
  return answer->second;
}

bool AbstractHeap::is_news(Type tables, Question part, Type value) {
  const auto [known, is_first] = stored_.try_emplace(key_of(tables, part));
  const Type wider = unite(*sets_, known->second, value);
  return std::exchange(known->second, wider) != wider || is_first;
}

template <typename Write>
void AbstractHeap::update(Type tables, Write write) {
  for (const Object table : (*sets_)[tables.tables]) {
    write(facts_of(table));
  }
}

Type AbstractHeap::own_field(Type tables, Name name) {
  return gather(tables, static_cast<Question>(name), [&](const TableFacts& table) {
    if (is_index_field(name) && table.has_moving_items)
      return unite(*sets_, table.items, {kind::kNil});
    const auto found = table.fields.find(name);
    const TableFacts::Field field =
        found == table.fields.end() ? TableFacts::Field{} : found->second;
    Type type =
        unite(*sets_, field.type,
              is_index_field(name) ? table.under_computed_item : table.under_computed_string);
    if (!field.is_born_with) type.kinds |= kind::kNil;
    return type;
  });
}

bool AbstractHeap::may_be_weak(Type tables) {
  return own_field(metatables(tables), Name::kMode).may_be(kind::kString);
}

Type AbstractHeap::field(Type tables, Name name) {
  Type type = own_field(tables, name);
  if (!type.is_within(kind::kScalar) && may_be_weak(tables)) type.kinds |= kind::kNil;
  return type;
}

Type AbstractHeap::element(Type tables, Type key) {
  if (!tables.may_be(kind::kTable)) return {};
  Type type = {kind::kNil};
  if (key.may_be(kind::kString)) {
    const auto read = [](const TableFacts& table) { return table.under_any_string; };
    type = unite(*sets_, type, gather(tables, Question::kStringKeyed, read));
  }
  if (!key.is_within(kind::kString | kind::kNil)) {
    const auto read = [](const TableFacts& table) { return table.items; };
    type = unite(*sets_, type, gather(tables, Question::kItems, read));
  }
  return type;
}

Type AbstractHeap::keys(Type tables) {
  note_arrangement_seen(tables);
  return gather(tables, Question::kKeys, [](const TableFacts& table) {
    Type type = table.item_keys;
    if (table.under_any_string.kinds != 0) type.kinds |= kind::kString;
    return type;
  });
}

Type AbstractHeap::metatables(Type tables) {
  return gather(tables, Question::kMetatables, [](const TableFacts& table) {
    Type type = table.metatables;
    if (!table.is_born_with_metatable) type.kinds |= kind::kNil;
    return type;
  });
}

Type AbstractHeap::handlers(Type tables, Name event) {
  return own_field(metatables(tables), event).without(kind::kNil);
}

bool AbstractHeap::surely_has_handler(Type value, Name event) {
  const Type metatable = metatables(value);
  return value.is_within(kind::kTable) && !metatable.may_be(kind::kNil) &&
         !field(metatable, event).may_be(kind::kNil);
}

bool AbstractHeap::inherits_plainly(Type tables) {
  for (int step = 0; step < kLongestPlainInheritance && tables.is_surely(kind::kTable); ++step) {
    tables = handlers(tables, Name::kIndex);
  }
  return tables.kinds == 0;
}

bool AbstractHeap::surely_finds(Type tables, Name name) {
  Type parents;
  for (const Object member : (*sets_)[tables.tables]) {
    ++work_;
    const Type table = type_of(member);
    if (!field(table, name).may_be(kind::kNil)) continue;
    if (!surely_has_handler(table, Name::kIndex)) return false;
    parents = unite(*sets_, parents, handlers(table, Name::kIndex));
  }
  return parents.kinds == 0 || surely_finds(parents, name);
}

bool AbstractHeap::inherits_a_constant(Type tables, Name name) {
  bool is_found = false;
  for (Type parents = handlers(tables, Name::kIndex); parents.kinds != 0;
       parents = handlers(parents, Name::kIndex)) {
    for (const Object parent : (*sets_)[parents.tables]) {
      const TableFacts& facts = facts_of(parent);
      if (facts.under_computed_string.kinds != 0) return false;
      const auto field = facts.fields.find(name);
      if (field == facts.fields.end()) continue;
      if (field->second.is_stored) return false;
      is_found = true;
    }
  }
  return is_found;
}

bool AbstractHeap::may_lose_values(Type tables) {
  for (int step = 0; step <= kLongestPlainInheritance; ++step) {
    const Type metatable = metatables(tables);
    if (may_be_weak(tables) || may_be_weak(metatable)) return true;
    tables = handlers(tables, Name::kIndex);
  }
  return false;
}

ValueList AbstractHeap::list_items(Type tables) {
  std::vector<Type> items;
  for (int32_t index = 1; index <= static_cast<int32_t>(kIndexFieldCount); ++index) {
    items.push_back(field(tables, field_for_index(Fixed(index))));
  }
  const auto may_be_nil = [](Type item) { return item.may_be(kind::kNil); };
  const auto least = static_cast<size_t>(std::ranges::find_if(items, may_be_nil) - items.begin());
  // An item past the first few shows in the type of the last of them.
  if (!items.back().is_within(kind::kNil) || least == items.size()) {
    ValueList list = ValueList::any_number_of(element(tables, {kind::kWhole}));
    items.resize(least);
    return list.after(std::move(items));
  }
  while (items.size() > least && items.back().is_within(kind::kNil)) {
    items.pop_back();
  }
  return ValueList::up_to(std::move(items), least);
}

void AbstractHeap::note_value(TableFacts& table, Name name, Type value) {
  widen(table.fields[name].type, value);
  if (is_index_field(name)) {
    widen(table.items, value);
    widen(table.item_keys, {kind::kWhole});
  } else {
    widen(table.under_any_string, value);
  }
}

void AbstractHeap::define_field(Object table, Name name, Type value) {
  facts_of(table).fields[name].is_born_with = lua::index_of(name) != kLastFieldNumber;
  note_value(facts_of(table), name, value);
}

void AbstractHeap::store_field(Type tables, Name name, Type value) {
  if (!is_news(tables, static_cast<Question>(name), value)) return;
  update(tables, [&](TableFacts& table) {
    note_value(table, name, value);
    table.fields[name].is_stored = true;
  });
}

void AbstractHeap::store_element(Type tables, Type key, Type value) {
  const Type other_keys = key.without(kind::kString | kind::kNil);
  if (key.may_be(kind::kString) && is_news(tables, Question::kStringKeyed, value)) {
    update(tables, [&](TableFacts& table) {
      widen(table.under_computed_string, value);
      widen(table.under_any_string, value);
    });
  }
  if (other_keys.kinds == 0) return;
  if (is_news(tables, Question::kItems, value)) {
    update(tables, [&](TableFacts& table) {
      widen(table.under_computed_item, value);
      widen(table.items, value);
    });
  }
  if (is_news(tables, Question::kKeys, other_keys))
    update(tables, [&](TableFacts& table) { widen(table.item_keys, other_keys); });
}

void AbstractHeap::store_under_strings_of(Type sources, Type tables, std::optional<Type> value) {
  std::map<Name, Type> by_field;
  Type by_computed_string;
  for (const Object source : (*sets_)[sources.tables]) {
    const TableFacts& facts = facts_of(source);
    work_ += facts.fields.size();
    for (const auto& [name, field] : facts.fields) {
      if (!is_index_field(name)) by_field[name] = unite(*sets_, by_field[name], field.type);
    }
    by_computed_string = unite(*sets_, by_computed_string, facts.under_computed_string);
  }
  for (const auto& [name, held] : by_field) {
    if (!held.is_within(kind::kNil))
      store_field(tables, name, value.value_or(held.without(kind::kNil)));
  }
  if (!by_computed_string.is_within(kind::kNil))
    store_element(tables, {kind::kString}, value.value_or(by_computed_string.without(kind::kNil)));
  if (is_news(tables, Question::kCopiedInto, {}))
    update(tables, [](TableFacts& table) { table.is_copied_into = true; });
}

void AbstractHeap::store_metatable(Type tables, Type metatable) {
  if (!is_news(tables, Question::kMetatables, metatable)) return;
  update(tables, [&](TableFacts& table) {
    widen(table.metatables, metatable.only(kind::kTable | kind::kNil));
  });
}

void AbstractHeap::note_items_moved(Type tables) {
  if (!is_news(tables, Question::kMoved, {})) return;
  update(tables, [this](TableFacts& table) {
    if (!std::exchange(table.has_moving_items, true)) grew_ = true;
  });
}

void AbstractHeap::note_arrangement_seen(Type tables) {
  if (is_news(tables, Question::kArrangement, {}))
    update(tables, [](TableFacts& table) { table.is_arrangement_seen = true; });
}

void AbstractHeap::note_reached_otherwise(Type tables) {
  if (is_news(tables, Question::kReachedOtherwise, {}))
    update(tables, [](TableFacts& table) { table.is_reached_otherwise = true; });
}

}  // namespace cw::opt
