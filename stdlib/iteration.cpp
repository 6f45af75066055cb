#include "stdlib/iteration.h"

#include "runtime/lua/operations.h"
#include "runtime/lua/safepoint.h"
#include "runtime/lua/stack.h"
#include "runtime/lua/traversal.h"
#include "stdlib/first_class.h"
#include "stdlib/tables.h"

namespace cw::lib {
namespace {

using lua::Closure;
using lua::Frame;
using lua::Name;

// The error names no operand, since the site describes the loop or the call and not this value.
int32_t length_of(Value sequence, Frame frame) {
  if (!sequence.is_table() && !sequence.is_string()) {
    lua::raise_type_error(frame, lua::Attempt::kLength, sequence, lua::kUnnamedOperand);
  }
  return int_argument(lua::length(sequence, frame));
}

template <typename Get, typename Equal, typename Length>
AllCursor step(AllCursor cursor, Get get, Equal equal, Length length) {
  constexpr int32_t kLast = Table::kMaxIndex;
  int32_t index = cursor.index.to_int();
  if (equal(get(index), cursor.item)) ++index;
  while (index <= kLast && get(index).is_nil() && index <= length()) {
    ++index;
  }
  if (index > kLast) return {nil, Whole(kLast)};
  return {get(index), Whole(index)};
}

[[gnu::noinline]] CW_SLOW_PATH AllCursor step_in_any(const Table* table, AllCursor cursor) {
  lua::keep_registers();
  return step(
      cursor, [&](int32_t index) { return table->get(Whole(index)); },
      [](Value a, Value b) { return a == b; }, [&] { return table->length(); });
}

Results all_entry(const Frame* caller, Closure* self, uint32_t /*count*/, Value /*a*/, Value /*b*/,
                  Value /*c*/) {
  lua::Capture* state = self->captures();
  const Frame frame = caller != nullptr ? *caller : Frame{};
  const AllCursor cursor =
      all_step(state[0].get(), {state[1].get(), state[2].get().whole()}, frame);
  state[1].set(cursor.item);
  state[2].set(cursor.index);
  return results(cursor.item);
}

Results begin_traversal(Value table, Name event, lua::Root kept, lua::Entry entry, Value start) {
  if (const Value handler = lua::metamethod(table, event); !handler.is_nil()) {
    const Results returned = lua::call(handler, {table});
    return results(returned[0], returned[1], returned[2]);
  }
  Value& stepper = lua::root(kept);
  if (stepper.is_nil()) stepper = first_class::value_of(entry);
  // For `pairs(nil)` the console returns a function that returns nothing. `next` serves as that, so
  // a loop over a value that may be nil still has one known iterator.
  if (table.is_nil() && event == Name::kPairs) return results(stepper);
  if (table.is_nil()) table = Table::make();
  table_argument(table, 1, event == Name::kPairs ? "pairs" : "ipairs");
  return results(stepper, table, start);
}

[[noreturn, gnu::cold]] void refuse_next(Value table, const Frame& frame) {
  lua::builtin_frame = &frame;
  table_argument(table, 1, "next");
  lua::raise("invalid key to 'next'");
}

}  // namespace

Value all_begin_slowly(Value sequence, Frame frame) {
  return sequence.is_nil() || length_of(sequence, frame) == 0 ? nil : sequence;
}

AllCursor all_step_slowly(Value sequence, AllCursor cursor, Frame frame) {
  if (sequence.is_nil()) return {nil, cursor.index};
  if (sequence.is_table()) {
    const Table* const table = sequence.table();
    if (cursor.item.is_nil() && cursor.index == Whole(1) && table->dense_length() > 0)
      return {table->array().front(), cursor.index};
    if (table->metatable() == nullptr && all_ends(table, cursor)) return {nil, cursor.index};
  }
  return step(
      cursor, [&](int32_t index) { return lua::index(sequence, Whole(index), frame); },
      [&](Value a, Value b) { return lua::equal(a, b, frame); },
      [&] { return length_of(sequence, frame); });
}

CW_SLOW_PATH AllCursor plain_all_step_slowly(Value sequence, AllCursor cursor) {
  lua::keep_registers();
  const Table* table = sequence.table();
  // Usually the loop has deleted its item, and the next has moved into its place.
  if (const int32_t index = cursor.index.to_int(); index <= table->dense_length()) {
    const Value there = table->array()[static_cast<size_t>(index - 1)];
    if (there != cursor.item) return {there, cursor.index};
  }
  return step_in_any(table, cursor);
}

Value all(Value sequence) {
  const Value walked = all_begin(sequence, lua::builtin_site());
  return lua::new_closure(all_entry, Closure::kNative, walked, nil, Whole(1));
}

void foreach (Value sequence, Value visit) {
  if (lua::stack_is_short()) return lua::call_on_fresh_segment(0, foreach, sequence, visit);
  const Frame frame = lua::builtin_site();
  const Value walked = all_begin(sequence, frame);
  AllCursor cursor = {nil, Whole(1)};
  while (cursor = all_step(walked, cursor, frame), !cursor.item.is_nil()) {
    lua::charge(kForeachCallCycles);
    lua::poll(frame);
    if (visit.is_function()) {
      lua::call_quickly(&frame, visit, 1, cursor.item, nil, nil);
    } else {
      lua::call_unnamed(frame, visit, 1, cursor.item);
    }
  }
}

Table::Entry next_step_slowly(Value table, Value key, uint32_t& hint, const Frame& frame) {
  Table::Entry entry = {key, nil};
  if (!table.is_table() || !table.table()->advance(entry, hint)) [[unlikely]] {
    if (!table.is_nil()) refuse_next(table, frame);
    return {};
  }
  return entry;
}

void raise_not_iterable(Value table, Frame frame) {
  lua::builtin_frame = &frame;
  lua::raise_bad_argument(1, "inext", "table", table);
}

Results pairs_slowly(Value table) {
  return begin_traversal(table, Name::kPairs, lua::Root::kNextFunction, first_class::next_entry,
                         nil);
}

Results ipairs(Value table) {
  return begin_traversal(table, Name::kIpairs, lua::Root::kInextFunction, first_class::inext_entry,
                         Whole(0));
}

Results next(Value table, Value key) {
  if (table.is_nil()) return {};
  uint32_t& hint = lua::state.cart.next_hint;
  const Table::Entry entry = next_step_slowly(table, key, hint, lua::builtin_site());
  return entry.key.is_nil() ? results(nil) : results(entry.key, entry.value);
}

Results inext(Value table, Value index) {
  if (table.is_nil()) return {};
  const Table::Entry entry = inext_step(table, index, lua::builtin_site());
  return entry.key.is_nil() ? Results{} : results(entry.key, entry.value);
}

}  // namespace cw::lib
