// A cache of the results of operations that carts repeat with the same operands, such as
// `x..","..y`.
//
// It is direct-mapped. It keeps no object alive, so each collection clears it. Operands are
// compared by their bits, so none may be a draft (see string.h), whose text can change.
#pragma once

#include <bit>
#include <cstdint>

#include "runtime/lua/state.h"

namespace cw::lua {

// A small machine has no room for it.
inline constexpr bool kHasMemo = !kSmallMachine;

inline Memo& memo_for(const Memo::Operands& operands) {
  constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
  uint64_t hash = 0;
  for (const Value operand : operands) {
    hash = std::rotl(hash, 43) + operand.bits();
  }
  return state.cart.memos.places[((hash ^ hash >> 32) * kGoldenRatio >> 48) % kMemoCount];
}

// On a miss, it calls `make`, which must not return nil.
template <typename Make>
Value remembered(const Memo::Operands& operands, Make make) {
  Memo& memo = memo_for(operands);
  if (memo.operands != operands) {
    const Value result = make();
    memo = {operands, result};
    state.cart.memos.has_entries = true;
  }
  return memo.result;
}

inline void forget_memos() {
  if (state.cart.memos.has_entries) state.cart.memos = {};
}

}  // namespace cw::lua
