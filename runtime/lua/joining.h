// `..` on strings and numbers. Each form charges cycles for the whole result, since the console
// copies all of it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "runtime/lua/call.h"
#include "runtime/lua/cycles.h"
#include "runtime/lua/memo.h"
#include "runtime/lua/string.h"

namespace cw::lua {

inline constexpr size_t kJoinedBytesPerCycle = 8;

inline bool is_text(Value value) { return value.is_string() || value.is_number(); }

// The remembered result of `join_texts` on the same operands, or null. They may be of any type.
// A third operand of nil stands for none.
inline String* recall_joined(const Memo::Operands& operands) {
  if (!kHasMemo) return nullptr;
  const Memo& memo = memo_for(operands);
  if (memo.operands != operands || !memo.result.is_string()) return nullptr;
  charge_system(static_cast<int64_t>(memo.result.string()->size() / kJoinedBytesPerCycle));
  return memo.result.string();
}

// Every operand must pass `is_text`. For this and the next, any may be a draft (see string.h).
String* join_texts(Args operands);
// Returns a draft, or the interned "", or null if an operand fails `is_text`. If the first operand
// is a draft with room, it grows in place.
String* extend_draft(Args operands);

// The fast path of `extend_draft`, for a text that fits in a word. False if it does not apply.
inline bool append_word(Value draft, Value text) {
  if (!draft.is_string() || !text.is_string()) return false;
  const std::string_view added = text.string()->text();
  uint64_t padded = 0;
  if (added.size() - 1 >= sizeof padded || !draft.string()->can_grow(added.size())) return false;
  std::memcpy(&padded, added.data(), sizeof padded);
  const size_t size = draft.string()->size() + added.size();
  std::memcpy(draft.string()->grow(added.size()), &padded, sizeof padded);
  charge_system(static_cast<int64_t>(size / kJoinedBytesPerCycle));
  return true;
}

}  // namespace cw::lua
