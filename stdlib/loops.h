// The loops over `all`, `pairs` and `ipairs` as C++ ones: `for (Value item : lib::items(list))`.
//
// Each is its own iterator. It takes its step in the test, so that the step is compiled only once.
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

template <bool kIsPlain>
struct ItemStepper {
  Value sequence;
  lua::Frame frame = {};
  AllCursor cursor = {nil, Whole(1)};

  [[gnu::always_inline]] bool step() {
    if constexpr (kIsPlain) {
      cursor = plain_all_step(sequence, cursor);
    } else {
      cursor = all_step(sequence, cursor, frame);
    }
    return !cursor.item.is_nil();
  }
  [[gnu::always_inline]] Value current() const { return cursor.item; }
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
[[gnu::always_inline]] inline Loop<ItemStepper<true>> items(Value sequence) { return {{sequence}}; }

[[gnu::always_inline]] inline Loop<ItemStepper<false>> items(Value sequence, lua::Frame frame) {
  return {{sequence, frame}};
}

[[gnu::always_inline]] inline Loop<EntryStepper<false>> entries(Value table, lua::Frame frame) {
  return {{table, frame, {nil, nil}}};
}

[[gnu::always_inline]] inline Loop<EntryStepper<true>> indexed_items(Value table,
                                                                     lua::Frame frame) {
  return {{table, frame, {Whole(0), nil}}};
}

}  // namespace cw::lib
