// The loops over `all`, `pairs` and `ipairs` as C++ ones: `for (Value item : lib::items(list))`.
//
// Each is its own iterator. A `Loop` takes its step in the test, so that it is compiled only once.
#pragma once

#include <cstdint>

#include "runtime/lua/range.h"
#include "stdlib/iteration.h"

namespace cw::lib {

// `Stepper::step()` moves on, and says whether `Stepper::current()` is one more value.
template <typename Stepper>
struct Loop {
  Stepper stepper;

  [[gnu::always_inline]] Loop begin() const { return *this; }
  [[gnu::always_inline]] static lua::EndOfLoop end() { return {}; }
  [[gnu::always_inline]] bool operator!=(lua::EndOfLoop /*end*/) { return stepper.step(); }
  [[gnu::always_inline]] auto operator*() const { return stepper.current(); }
  [[gnu::always_inline]] void operator++() {}
};

// The loop over `all` for a table where neither it nor its items have metamethods. Its first step
// is compiled apart, so that the others need not test for it.
struct PlainItems {
  Value sequence;
  AllCursor cursor = {nil, Whole(1)};
  bool has_item = false;

  [[gnu::always_inline]] PlainItems begin() {
    lua::charge(kAllStepCycles);
    has_item = plain_first_step(sequence, cursor);
    return *this;
  }
  [[gnu::always_inline]] static lua::EndOfLoop end() { return {}; }
  [[gnu::always_inline]] bool operator!=(lua::EndOfLoop /*end*/) const { return has_item; }
  [[gnu::always_inline]] Value operator*() const { return cursor.item; }
  [[gnu::always_inline]] void operator++() {
    lua::charge(kAllStepCycles);
    has_item = plain_later_step(sequence, cursor);
  }
};

struct ItemStepper {
  Value sequence;
  lua::Frame frame;
  AllCursor cursor = {nil, Whole(1)};

  [[gnu::always_inline]] bool step() {
    cursor = all_step(sequence, cursor, frame);
    return !cursor.item.is_nil();
  }
  [[gnu::always_inline]] Value current() const { return cursor.item; }
};

// The loop over `pairs` for a table whose keys are all strings.
struct FieldStepper {
  Value table;
  lua::Frame frame;
  Table::Entry entry = {};
  uint32_t hint = 0;

  [[gnu::always_inline]] bool step() {
    if (table.is_nil()) return false;
    if (table.is_table() && table.table()->resumes_fields_at(hint, entry.key)) [[likely]] {
      entry = table.table()->next_field(hint);
    } else {
      uint32_t lent = hint;
      entry = next_step_slowly(table, entry.key, lent, lua::Frame(frame));
      hint = lent;
    }
    return !entry.key.is_nil();
  }
  [[gnu::always_inline]] Table::Entry current() const { return entry; }
};

template <bool kIsIndexed>
struct EntryStepper {
  Value table;
  lua::Frame frame;
  Table::Entry entry;
  uint32_t hint = 0;

  [[gnu::always_inline]] bool step() {
    if constexpr (kIsIndexed) {
      entry = inext_step(table, entry.key, frame);
    } else {
      // Taking the address of `hint` would keep the whole stepper in memory.
      uint32_t lent = hint;
      entry = next_step(table, entry.key, lent, frame);
      hint = lent;
    }
    return !entry.key.is_nil();
  }
  [[gnu::always_inline]] Table::Entry current() const { return entry; }
};

// `sequence` comes from `all_begin`. With no frame, neither it nor its items have metamethods.
[[gnu::always_inline]] inline PlainItems items(Value sequence) { return {sequence}; }

[[gnu::always_inline]] inline Loop<ItemStepper> items(Value sequence, lua::Frame frame) {
  return {{sequence, frame}};
}

[[gnu::always_inline]] inline Loop<FieldStepper> fields(Value table, lua::Frame frame) {
  return {{table, frame}};
}

[[gnu::always_inline]] inline Loop<EntryStepper<false>> entries(Value table, lua::Frame frame) {
  return {{table, frame, {nil, nil}}};
}

[[gnu::always_inline]] inline Loop<EntryStepper<true>> indexed_items(Value table,
                                                                     lua::Frame frame) {
  return {{table, frame, {Whole(0), nil}}};
}

}  // namespace cw::lib
