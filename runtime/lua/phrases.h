// Short ways for emitted code to say, in one expression, what would otherwise take statements or a
// temporary. Each is forced inline, so that it compiles just as the long way does.
#pragma once

#include <cstdint>

#include "runtime/lua/cycles.h"
#include "runtime/lua/quick.h"

namespace cw::lua {

// These charge cycles after `result` has been evaluated, and then return it.

template <typename Result>
[[gnu::always_inline]] inline Result charged(int32_t cycles, Result result) {
  charge(cycles);
  return result;
}

template <typename Result>
[[gnu::always_inline]] inline Result system_charged(int32_t cycles, Result result) {
  charge_system(cycles);
  return result;
}

[[gnu::always_inline]] inline bool charged_if(int32_t cycles, bool result) {
  if (result) charge(cycles);
  return result;
}

[[gnu::always_inline]] inline bool charged_unless(int32_t cycles, bool result) {
  if (!result) charge(cycles);
  return result;
}

// These check a variable's type once, so that later code may assume it.

[[gnu::always_inline]] inline void check_number(Value value, Frame frame, uint32_t operand) {
  checked_number(value, frame, operand);
}

[[gnu::always_inline]] inline void check_table(Value value, Frame frame,
                                               Attempt attempt = Attempt::kIndex) {
  checked_table(value, frame, attempt);
}

// For operands that have no metamethod, and cannot both be strings.

[[gnu::always_inline]] inline bool checked_less(Value a, Value b, Frame frame) {
  check_comparable(a, b, frame);
  return a.number() < b.number();
}

[[gnu::always_inline]] inline bool checked_less_equal(Value a, Value b, Frame frame) {
  check_comparable(a, b, frame);
  return a.number() <= b.number();
}

[[gnu::always_inline]] inline bool checked_greater(Value a, Value b, Frame frame) {
  return checked_less(b, a, frame);
}

[[gnu::always_inline]] inline bool checked_greater_equal(Value a, Value b, Frame frame) {
  return checked_less_equal(b, a, frame);
}

// For a table that may have `__index`. The key is a Name or a ClassConstant.

template <typename Key>
[[gnu::always_inline]] inline Value field_or_inherited(Table* table, Key name, Frame frame) {
  return or_inherited(table->get(name), table, name, frame);
}

template <typename Key>
[[gnu::always_inline]] inline Value slot_or_inherited(Table* table, uint32_t slot, Key name,
                                                      Frame frame) {
  return or_inherited(table->slot(slot), table, name, frame);
}

template <typename Key>
[[gnu::always_inline]] inline Value inline_slot_or_inherited(Table* table, uint32_t slot, Key name,
                                                             Frame frame) {
  return or_inherited(table->inline_slot(slot), table, name, frame);
}

}  // namespace cw::lua
