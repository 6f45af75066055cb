// Sequences, raw access and metatables. Reads and writes are raw, but a search honours `__eq`.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "stdlib/builtin.h"

namespace cw::lib {

inline Results add_last(Value list, Value item) {
  if (!list.is_table()) return {};
  list.table()->append(item);
  return results(item);
}

Results add(Value list, Optional item, Value index);
Results del(Value list, Value item);
Results deli(Value list, Optional index);

inline Results deli_last(Value list) {
  const Value last = list.is_table() ? list.table()->pop() : nil;
  return last.is_nil() ? deli(list, {}) : results(last);
}

Results count(Value list, Optional item);

Value pack(Args items);
Results unpack(Value list, Value first, Value last);

inline Results unpack_all(Value list) {
  if (!is_table_without_metatable(list)) return unpack(list, nil, nil);
  const std::span<const Value> items = list.table()->array();
  const auto count = static_cast<uint32_t>(list.table()->length());
  if (count == 0 || count > items.size() || count > lua::kShortList) return unpack(list, nil, nil);
  lua::charge_system(count);
  std::copy_n(items.begin(), count, lua::spill);
  return {items.front(), count};
}

Results select_slowly(Value which, Args values);

inline Results select(Value which, Args values) {
  if (which == String::from_byte('#')) return results(Fixed(static_cast<int32_t>(values.size())));
  const auto skipped = static_cast<uint32_t>(which.whole().to_int() - 1);
  if (which.is_number() && skipped < values.size()) return lua::join({}, values.from(skipped));
  return select_slowly(which, values);
}

Value rawget(Value table, Value key);
Value rawset(Value table, Value key, Value value);
inline bool rawequal(Value a, Value b) { return a == b; }
int32_t rawlen(Value value);

Value set_metatable_slowly(Value table, Value metatable);

inline Value setmetatable(Value table, Value metatable) {
  if (!is_table_without_metatable(table) || !metatable.is_table()) {
    return set_metatable_slowly(table, metatable);
  }
  table.table()->set_metatable(metatable.table());
  return table;
}

Value getmetatable(Value value);

// Raises unless the argument is a table.
Table* table_argument(Value value, int position, std::string_view builtin);

}  // namespace cw::lib
