// Lua's numeric `for` as a C++ one: `for (Whole i : range(1_w, n))`.
//
// A plain `i <= n; ++i` would not do, since a cart's loop stops at 32767 rather than wrap round.
#pragma once

#include "runtime/lua/quick.h"

namespace cw::lua {

struct EndOfLoop {};

// It is its own iterator.
template <typename Counter, typename Limit>
struct Range {
  Counter counter;
  Limit limit;
  Counter step;
  bool is_running = for_starts(counter, limit, step);

  [[gnu::always_inline]] Range begin() const { return *this; }
  [[gnu::always_inline]] static EndOfLoop end() { return {}; }
  [[gnu::always_inline]] bool operator!=(EndOfLoop /*end*/) const { return is_running; }
  [[gnu::always_inline]] Counter operator*() const { return counter; }
  [[gnu::always_inline]] void operator++() {
    is_running = for_continues(counter, limit, step);
    counter = counter + step;
  }
};

[[gnu::always_inline]] inline Range<Whole, Whole> range(Whole first, Whole limit,
                                                        Whole step = Whole(1)) {
  return {first, limit, step};
}

[[gnu::always_inline]] inline Range<Whole, Fixed> range(Whole first, Fixed limit,
                                                        Whole step = Whole(1)) {
  return {first, limit, step};
}

[[gnu::always_inline]] inline Range<Fixed, Fixed> range(Fixed first, Fixed limit,
                                                        Fixed step = Fixed(1)) {
  return {first, limit, step};
}

}  // namespace cw::lua
