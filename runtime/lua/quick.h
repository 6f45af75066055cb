// The operations of operations.h with their common case inline, for optimised code.
//
// The emitter picks among these by what it has proved. Where no metamethod can run, a failed check
// can only coerce or raise, so the result's type stays known and nothing else need be reloaded.
#pragma once

#include <cstdint>

#include "runtime/lua/cycles.h"
#include "runtime/lua/error.h"
#include "runtime/lua/inheritance.h"
#include "runtime/lua/joining.h"
#include "runtime/lua/operations.h"
#include "runtime/lua/string.h"
#include "runtime/lua/table.h"
#include "runtime/lua/value.h"

namespace cw::lua {

// Checks, for an operand that cannot have the metamethod in question.

// Converts a numeric string to a number, and returns anything else as it is. It is declared pure so
// that the code around a call can keep loaded values in registers.
[[gnu::cold, gnu::pure]] CW_SLOW_PATH Value coerce_operand(Value value);

// For a value that is not a string.
inline Fixed checked_number(Value value, Frame frame, uint32_t operand) {
  if (!value.is_number()) [[unlikely]] {
    raise_type_error(frame, Attempt::kArithmetic, value, operand);
  }
  return value.number();
}

inline Fixed coerced_number(Value value, Frame frame, uint32_t operand) {
  if (!value.is_number()) [[unlikely]] {
    value = coerce_operand(value);
    return checked_number(value, frame, operand);
  }
  return value.number();
}

inline Table* checked_table(Value value, Frame frame, Attempt attempt = Attempt::kIndex) {
  if (!value.is_table()) [[unlikely]] {
    raise_type_error(frame, attempt, value);
  }
  return value.table();
}

// These are for an object that may be a string as well as a table.

[[gnu::cold]] CW_SLOW_PATH Value index_other(Value object, Value key, Frame frame);

template <typename Key>
Value raw_index(Value object, Key key, Frame frame) {
  return object.is_table() ? object.table()->get(key) : index_other(object, key, frame);
}

inline Value raw_field(Value object, Name name, Frame frame) {
  return object.is_table() ? object.table()->get(name)
                           : index_other(object, string_of(name), frame);
}

// For operands that cannot both be strings.
inline void check_comparable(Value a, Value b, Frame frame) {
  if (!a.is_number() || !b.is_number()) [[unlikely]] {
    raise_comparison(frame, a, b);
  }
}

inline Fixed quick_for_number(Value value, ForPart part, Frame frame) {
  return value.is_number() ? value.number() : for_number(value, part, frame);
}

// Loops over whole numbers, in a form whose trip count the C++ compiler can work out.

constexpr bool for_continues(Whole counter, Whole limit, Whole step) {
  const int32_t stride = step.to_int();
  if (__builtin_constant_p(stride) != 0) {
    if (stride == 1) return counter < limit;
    if (stride == -1) return limit < counter;
  }
  // Inverting the bits reverses the order, so a step of unknown sign needs no branch.
  const int32_t inversion = stride > 0 ? 0 : -1;
  return ((counter.to_int() + stride) ^ inversion) <= (limit.to_int() ^ inversion);
}

constexpr bool for_continues(Whole counter, Fixed limit, Whole step) {
  if (step.to_int() > 0) return for_continues(counter, Whole(limit), step);
  return for_continues(Fixed(counter), limit, Fixed(step));
}

// Whether a loop will end before the cycle counter runs out, if each iteration costs at most
// `cycles`. If so, it needs no poll. The step is usually a constant.
inline bool loop_fits(Fixed counter, Fixed limit, Fixed step, int64_t cycles) {
  if (step.raw() == 0) return true;
  const uint32_t distance = (step.raw() > 0 ? limit - counter : counter - limit).bits();
  const int64_t passes = int64_t{distance / magnitude_of(step)} + 1;
  return passes * cycles <= cycles_left();
}

inline bool has_items(Value list, Whole first, Whole last) {
  return list.is_table() && list.table()->has_items(first.to_int(), last.to_int());
}

// Operations on operands of any type.

inline Value quick_arithmetic(Name event, Value a, Value b, Frame frame) {
  if (a.is_number() && b.is_number()) [[likely]] {
    return compute(event, a.number(), b.number());
  }
  return arithmetic(event, a, b, frame);
}

inline bool quick_equal(Value a, Value b, Frame frame) {
  if (a == b) return true;
  return a.is_table() && b.is_table() && equal(a, b, frame);
}

inline bool quick_less(Value a, Value b, Frame frame) {
  if (a.is_number() && b.is_number()) [[likely]] {
    return a.number() < b.number();
  }
  return less(a, b, frame);
}

inline bool quick_less_equal(Value a, Value b, Frame frame) {
  if (a.is_number() && b.is_number()) [[likely]] {
    return a.number() <= b.number();
  }
  return less_equal(a, b, frame);
}

inline Whole length_of(const Table* table) { return Whole(table->length()); }
inline Whole length_of(const String* string) { return Whole(static_cast<int32_t>(string->size())); }

inline Value quick_length(Value value, Frame frame) {
  if (value.is_string()) return length_of(value.string());
  if (is_table_without_metatable(value)) return length_of(value.table());
  return length(value, frame);
}

// For a few operands that are likely to make a key such as `x..","..y`, which may be remembered.
Value concatenate(Value a, Value b, Frame frame);
Value concatenate(Value a, Value b, Value c, Frame frame);

// `..` where no metamethod can run. If the first operand is a draft (see string.h), it may grow in
// place, so nothing else may refer to it.
Value append_to_draft(Args operands, Frame frame);

Value append_one_slowly(Value draft, Value text, Frame frame);

inline Value append_to_draft(Value draft, Value text, Frame frame) {
  if (append_word(draft, text)) [[likely]] {
    return draft;
  }
  return append_one_slowly(draft, text, frame);
}

inline Value interned(Value value) {
  return value.is_string() && value.string()->is_draft() ? value.string()->intern() : value;
}

inline Value interned(Global& global) {
  global.set(interned(global.get()));
  return global.get();
}

// For a table that lacks the field.
inline Value inherited_field(Table* table, Name name, Frame frame) {
  if (table->metatable() == nullptr) return nil;
  const InheritedSlot& known = inherited_slot(table->metatable(), name);
  if (known.key != inheritance_key(table->metatable(), name) || known.slot->is_nil()) [[unlikely]] {
    return inherit(table, name, frame);
  }
  return *known.slot;
}

inline Value inherited_field(Table* table, ClassConstant constant, Frame frame) {
  if (table->metatable() == nullptr) [[unlikely]] {
    return nil;
  }
  const Value known = table->metatable()->inline_slot(constant.slot);
  if (known.is_nil()) [[unlikely]] {
    return inherit_constant(table, constant, frame);
  }
  return known;
}

// `own` is what the table itself has under the key, which is a Name or a ClassConstant.
template <typename Key>
Value or_inherited(Value own, Table* table, Key name, Frame frame) {
  return own.is_nil() ? inherited_field(table, name, frame) : own;
}

inline Value quick_field(Value object, Name name, Frame frame) {
  if (!object.is_table()) [[unlikely]] {
    return field(object, name, frame);
  }
  return or_inherited(object.table()->get(name), object.table(), name, frame);
}

template <typename Key>
Value quick_index(Value object, Key key, Frame frame) {
  if (object.is_table()) [[likely]] {
    const Value own = object.table()->get(key);
    if (!own.is_nil() || object.table()->metatable() == nullptr) return own;
  }
  return index(object, key, frame);
}

inline void quick_assign_field(Value object, Name name, Value value, Frame frame) {
  if (object.is_table() && !object.table()->get(name).is_nil()) [[likely]] {
    object.table()->set(name, value);
  } else {
    assign_field(object, name, value, frame);
  }
}

// Hints that a loop from `first` to `last` will store an item in `list` in each iteration.

inline void expect_keys(Value list, Whole first, Fixed last, Whole shift = {}) {
  if (list.is_table())
    list.table()->expect_items(first.to_int() + shift.to_int(), last.to_int() + shift.to_int());
}

inline void expect_additions(Value list, Whole first, Fixed last) {
  if (!list.is_table()) return;
  const int32_t next = list.table()->dense_length() + 1;
  list.table()->expect_items(next, next + last.to_int() - first.to_int());
}

// For a table whose number keys the compiler has moved up.
inline Value shifted_key(Value key, Whole shift) {
  return key.is_number() ? key.number() + shift : key;
}

// These are for a table that cannot have `__newindex`.

CW_SLOW_PATH void store_any(Table* table, Value key, Value value, Frame frame);

[[gnu::always_inline]] inline void store(Table* table, Value key, Value value, Frame frame) {
  if (!kSmallMachine && key.is_number()) {
    table->set(key.number(), value);
  } else if (!kSmallMachine && key.is_string()) {
    table->set_by_string(key, value);
  } else {
    store_any(table, key, value, frame);
  }
}

}  // namespace cw::lua
