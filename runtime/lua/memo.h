// A cache of the results of operations that carts repeat with the same operands, such as
// `x..","..y`.
//
// It is direct-mapped. It keeps no object alive, so each collection clears it. Operands are
// compared by their bits, so none may be a draft (see string.h), whose text can change.
#pragma once

#include <bit>
#include <cstdint>

#include "runtime/lua/golden_ratio.h"
#include "runtime/lua/state.h"

namespace cw::lua {

// A small machine has no room for it.
inline constexpr bool kHasMemo = !kSmallMachine;

// The hash is linear in the whole part of each number, with factors that are far from any ratio of
// small numbers: 2^64 over the plastic number, the golden ratio, and the plastic number squared.
// The keys of a grid then spread evenly, where a third would collide under a random hash.
inline Memo& memo_for(const Memo::Operands& operands) {
  constexpr uint64_t kFactors[] = {0xc13fa9a902a6328f, kGoldenRatio64, 0x91e10da5c79e7b1d};
  constexpr int kWholeBits = 16;
  uint64_t hash = 0;
  for (size_t i = 0; i < operands.size(); ++i) {
    hash += std::rotl(operands[i].bits(), kWholeBits) * kFactors[i];
  }
  return state.cart.memos.places[(hash >> 32) * kMemoCount >> 32];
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
