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

// What the loop walks: the sequence, or nil if that is empty.
Value all_begin_slowly(Value sequence, lua::Frame frame);

inline Value all_begin(Value sequence, lua::Frame frame) {
  if (sequence.is_table() && sequence.table()->metatable() == nullptr) [[likely]] {
    return sequence.table()->length() == 0 ? nil : sequence;
  }
  return all_begin_slowly(sequence, frame);
}

AllCursor all_step_slowly(Value sequence, AllCursor cursor, lua::Frame frame);

// For a table where neither it nor its items have metamethods.
[[gnu::pure]] CW_SLOW_PATH AllCursor plain_all_step_slowly(Value sequence, AllCursor cursor);

// The fast path: advances the cursor if its item is still in place and has another after it.
inline bool all_advances(Value sequence, AllCursor& cursor) {
  if (!sequence.is_table()) return false;
  const std::span<const Value> items = sequence.table()->array();
  const auto after = static_cast<uint32_t>(cursor.index.to_int());
  if (after >= items.size() || items[after - 1] != cursor.item || items[after].is_nil())
    return false;
  cursor = {items[after], cursor.index + Whole(1)};
  return true;
}

inline AllCursor all_step(Value sequence, AllCursor cursor, lua::Frame frame) {
  lua::charge(kAllStepCycles);
  // The first step goes the slow way, since `__index` may supply an item where the table has a
  // hole.
  if (!cursor.item.is_nil() && all_advances(sequence, cursor)) return cursor;
  return all_step_slowly(sequence, cursor, frame);
}

inline AllCursor plain_all_step(Value sequence, AllCursor cursor) {
  lua::charge(kAllStepCycles);
  if (all_advances(sequence, cursor)) [[likely]] {
    return cursor;
  }
  if (sequence.is_nil()) return {nil, cursor.index};
  // The first step and the last.
  const auto index = static_cast<uint32_t>(cursor.index.to_int());
  const std::span<const Value> items = sequence.table()->array();
  if (index <= items.size()) {
    const Value there = items[index - 1];
    if (there != cursor.item && !there.is_nil()) return {there, cursor.index};
    if (sequence.table()->ends_at(index)) return {nil, cursor.index};
  }
  return plain_all_step_slowly(sequence, cursor);
}

Value all(Value sequence);
void foreach (Value sequence, Value visit);

// `hint` is as for Table::next.
Table::Entry next_step_slowly(Value table, Value key, uint32_t& hint, const lua::Frame& frame);

inline Table::Entry next_step(Value table, Value key, uint32_t& hint, lua::Frame frame) {
  if (table.is_table() && key.is_number() && key.number().is_whole()) {
    const std::span<const Value> items = table.table()->array();
    const auto after = static_cast<uint32_t>(key.whole().to_int());
    if (after != 0 && after < items.size() && !items[after].is_nil())
      return {key.whole() + Whole(1), items[after]};
  }
  return next_step_slowly(table, key, hint, frame);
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
  if (stepper.is_nil() || !table.is_table() || table.table()->metatable() != nullptr)
    return pairs_slowly(table);
  return results(stepper, table, nil);
}

Results ipairs(Value table);
Results next(Value table, Value key);
Results inext(Value table, Value index);

}  // namespace cw::lib
