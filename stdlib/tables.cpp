#include "stdlib/tables.h"

#include <algorithm>

#include "runtime/lua/error.h"
#include "runtime/lua/operations.h"

namespace cw::lib {
namespace {

using lua::Name;

constexpr int64_t kCyclesPerItem = 2;

[[gnu::noinline]] int32_t find_slowly(const Table* list, Value item, int32_t from, int32_t last) {
  const lua::Frame frame = lua::builtin_site();
  while (from <= last && !lua::equal(list->get(Whole(from)), item, frame)) {
    ++from;
  }
  return from;
}

// The first index in `from`..`last` that holds `item`, or the one after `last`.
inline int32_t find(const Table* list, Value item, int32_t from, int32_t last) {
  const std::span<const Value> array = list->array();
  if (!lua::metamethod(item, Name::kEqual).is_nil() || static_cast<size_t>(last) > array.size())
    return find_slowly(list, item, from, last);
  const auto found = std::find(array.begin() + (from - 1), array.begin() + last, item);
  return static_cast<int32_t>(found - array.begin()) + 1;
}

}  // namespace

Table* table_argument(Value value, int position, std::string_view builtin) {
  if (!value.is_table()) lua::raise_bad_argument(position, builtin, "table", value);
  return value.table();
}

Results add(Value list, Optional item, Value index) {
  if (!list.is_table() || !item.given()) return {};
  if (index.is_nil()) return add_last(list, item.value());
  const int32_t end = list.table()->length() + 1;
  const int32_t at = std::clamp<int32_t>(int_argument(index), 1, end);
  lua::charge_system(kCyclesPerItem * (end - at));
  list.table()->insert(at, item.value());
  return results(item.value());
}

Results del(Value list, Value item) {
  if (!list.is_table()) return {};
  const int32_t length = list.table()->length();
  lua::charge_system(kCyclesPerItem * length);
  const int32_t at = find(list.table(), item, 1, length);
  // `__eq` may have shortened the list.
  if (at > length || at > list.table()->length()) return {};
  return results(list.table()->remove(at));
}

Results deli(Value list, Optional index) {
  if (!list.is_table()) return {};
  const int32_t length = list.table()->length();
  const int32_t at = index.given() ? int_argument(index.value()) : length;
  if (at < 1 || at > length) return {};
  lua::charge_system(kCyclesPerItem * (length - at));
  return results(list.table()->remove(at));
}

Results count(Value list, Optional item) {
  if (!list.is_table()) return {};
  const int32_t length = list.table()->length();
  if (!item.given()) return results(Fixed(length));
  lua::charge_system(kCyclesPerItem * length);
  int32_t matches = 0;
  for (int32_t at = 1; (at = find(list.table(), item.value(), at, length)) <= length; ++at) {
    ++matches;
  }
  return results(Fixed(matches));
}

Value pack(Args items) {
  Table* table = Table::make_list(lua::Shape::empty(), items);
  table->set(Name::kN, Fixed(static_cast<int32_t>(items.size())));
  return table;
}

Results unpack(Value list, Value first, Value last) {
  if (list.is_nil()) return {};
  const Table* table = table_argument(list, 1, "unpack");
  const int32_t from = int_or(first, 1);
  const int32_t to = int_argument(last.is_nil() ? lua::length(list, lua::builtin_site()) : last);
  if (from > to) return {};
  const auto total = static_cast<uint32_t>(to - from + 1);
  if (total > Table::kMaxIndex + 1) lua::raise("too many results to unpack");
  lua::charge_system(total);
  Value* const values = lua::room_for_results(total);
  for (uint32_t i = 0; i < total; ++i) {
    values[i] = table->get(Whole(from + static_cast<int32_t>(i)));
  }
  return lua::spilled_results(total);
}

Results select_slowly(Value which, Args values) {
  const auto size = static_cast<int32_t>(values.size());
  if (which.is_string() && which.string()->text().starts_with('#')) return results(Fixed(size));
  const Value number = which.is_number() ? which : lua::coerce_to_number(which);
  if (number.is_nil()) lua::raise_bad_argument(1, "select", "number", which);
  const int32_t place = number.number().to_int();
  const int32_t skipped = place < 0 ? size + place : place - 1;
  if (skipped < 0) lua::raise("bad argument #1 to 'select' (index out of range)");
  return lua::join({}, values.from(static_cast<uint32_t>(skipped)));
}

Value rawget(Value table, Value key) { return table_argument(table, 1, "rawget")->get(key); }

Value rawset(Value table, Value key, Value value) {
  Table* target = table_argument(table, 1, "rawset");
  if (key.is_nil()) lua::raise("table index is nil");
  target->set(key, value);
  return table;
}

int32_t rawlen(Value value) {
  if (value.is_string()) return static_cast<int32_t>(value.string()->size());
  return table_argument(value, 1, "rawlen")->length();
}

Value set_metatable_slowly(Value table, Value metatable) {
  Table* target = table_argument(table, 1, "setmetatable");
  if (!metatable.is_nil() && !metatable.is_table()) {
    lua::raise_bad_argument(2, "setmetatable", "nil or table", metatable);
  }
  if (!lua::metamethod(target, Name::kMetatable).is_nil()) {
    lua::raise("cannot change a protected metatable");
  }
  target->set_metatable(metatable.is_nil() ? nullptr : metatable.table());
  return table;
}

Value getmetatable(Value value) {
  if (!value.is_table() || value.table()->metatable() == nullptr) return nil;
  const Value stand_in = lua::metamethod(value, Name::kMetatable);
  return stand_in.is_nil() ? value.table()->metatable() : stand_in;
}

}  // namespace cw::lib
