// The iterators. Each one's step is a function that the builtin and an optimised loop both call,
// so the two cannot differ in what they visit or in what they charge.
#pragma once

#include <cstdint>

#include "stdlib/builtin.h"

namespace cw::lib {

// The position of an `all` loop. If the last item is no longer at its index, its successor has
// moved there. That is what lets a loop delete the item that it is on.
struct AllCursor {
  Value item;  // Nil before the first and after the last.
  Whole index;
};

// On the console `all` and `foreach` are written in Lua, and cost about this much.
inline constexpr int64_t kAllStepCycles = 12;
inline constexpr int32_t kForeachCallCycles = 4;

// How many items `all` or `ipairs` would visit, if they are just the start of the array part and no
// metamethod could take part. Otherwise zero.
inline Whole count_items(Value list) {
  if (!is_table_without_metatable(list)) return {};
  const int32_t length = list.table()->dense_length();
  return length > 0 && list.table()->ends_at(length) ? Whole(length) : Whole();
}

// The same for `pairs`, which would also visit fields.
inline Whole count_entries(Value list) {
  return list.is_table() && !list.table()->has_slots() ? count_items(list) : Whole();
}

// What the loop walks: the sequence, or nil if that is empty.
Value all_begin_slowly(Value sequence, lua::Frame frame);

inline Value all_begin(Value sequence, lua::Frame frame) {
  if (count_items(sequence) != Whole()) [[likely]] {
    return sequence;
  }
  if (is_table_without_metatable(sequence) && sequence.table()->ends_at(0)) [[likely]] {
    return nil;
  }
  return all_begin_slowly(sequence, frame);
}

AllCursor all_step_slowly(Value sequence, AllCursor cursor, lua::Frame frame);

// The fast path: advances the cursor if its item is still in place and has another after it.
inline bool all_advances(const Table* table, AllCursor& cursor) {
  const int32_t index = cursor.index.to_int();
  if (index >= table->dense_length() || table->array().data()[index - 1] != cursor.item)
    return false;
  cursor = {table->array().data()[index], cursor.index + Whole(1)};
  return true;
}

// Whether the cursor's item is still in place, and is the last.
inline bool all_ends(const Table* table, AllCursor cursor) {
  const int32_t index = cursor.index.to_int();
  return table->ends_at(index) && table->array().data()[index - 1] == cursor.item;
}

inline AllCursor all_step(Value sequence, AllCursor cursor, lua::Frame frame) {
  lua::charge(kAllStepCycles);
  if (sequence.is_table() && all_advances(sequence.table(), cursor)) return cursor;
  return all_step_slowly(sequence, cursor, frame);
}

// The "plain" steps are for a table where neither it nor its items have metamethods. They charge
// nothing, and say whether there is an item.

[[gnu::pure]] CW_SLOW_PATH AllCursor plain_all_step_slowly(Value sequence, AllCursor cursor);

inline bool plain_first_step(Value sequence, AllCursor& cursor) {
  if (sequence.is_nil()) return false;
  if (sequence.table()->dense_length() > 0) [[likely]] {
    cursor.item = sequence.table()->array().front();
    return true;
  }
  cursor = plain_all_step_slowly(sequence, cursor);
  return !cursor.item.is_nil();
}

inline bool plain_later_step(Value sequence, AllCursor& cursor) {
  const Table* const table = sequence.table();
  if (all_advances(table, cursor)) [[likely]] {
    return true;
  }
  if (all_ends(table, cursor)) return false;
  cursor = plain_all_step_slowly(sequence, cursor);
  return !cursor.item.is_nil();
}

inline AllCursor plain_all_step(Value sequence, AllCursor cursor) {
  lua::charge(kAllStepCycles);
  const bool has_item = cursor.item.is_nil() ? plain_first_step(sequence, cursor)
                                             : plain_later_step(sequence, cursor);
  return {has_item ? cursor.item : nil, cursor.index};
}

Value all(Value sequence);
void foreach (Value sequence, Value visit);

// `hint` is as for Table::next.
Table::Entry next_step_slowly(Value table, Value key, uint32_t& hint, const lua::Frame& frame);

// Each step through a plain list is inline, the first and the last included.
inline Table::Entry next_step(Value table, Value key, uint32_t& hint, lua::Frame frame) {
  const bool is_index = key.is_number() && key.number().is_whole() && key.number() != Fixed();
  if (table.is_table() && (is_index || key.is_nil())) {
    const Table& list = *table.table();
    const std::span<const Value> items = list.array();
    const int32_t last = is_index ? key.whole().to_int() : 0;
    const auto position = static_cast<uint32_t>(last);
    if (position < items.size() && !items[position].is_nil())
      return {Whole(last + 1), items[position]};
    if (list.ends_at(position) && !list.has_slots()) return {};
  }
  return next_step_slowly(table, key, hint, frame);
}

// For a loop over `pairs(source)` that only stores each entry in `target`, at a cost of `cycles`.
// If no poll of that loop could fire, this does all its work, and gives it nil to walk instead.
inline Value left_to_copy(Value source, Value target, int64_t cycles) {
  if (!source.is_table() || !target.is_table() ||
      static_cast<int64_t>(source.table()->room_for_entries()) * cycles > lua::cycles_left())
    return source;
  lua::charge(target.table()->copy_entries(*source.table()) * cycles);
  return nil;
}

[[noreturn, gnu::cold]] void raise_not_iterable(Value table, lua::Frame frame);

inline Table::Entry inext_step(Value table, Value index, lua::Frame frame) {
  if (!table.is_table()) [[unlikely]] {
    if (!table.is_nil()) raise_not_iterable(table, frame);
    return {nil, nil};
  }
  const Whole following(int_argument(index) + 1);
  const Value item = table.table()->get(following);
  return {item.is_nil() ? nil : Value(following), item};
}

Results pairs_slowly(Value table);

inline Results pairs(Value table) {
  const Value stepper = lua::root(lua::Root::kNextFunction);
  if (stepper.is_nil() || !is_table_without_metatable(table)) return pairs_slowly(table);
  return results(stepper, table, nil);
}

Results ipairs(Value table);
Results next(Value table, Value key);
Results inext(Value table, Value index);

}  // namespace cw::lib
