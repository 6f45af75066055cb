// `..` on strings and numbers. Each form charges cycles for the whole result, since the console
// copies all of it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/lua/call.h"
#include "runtime/lua/cycles.h"
#include "runtime/lua/memo.h"
#include "runtime/lua/string.h"

namespace cw::lua {

inline constexpr size_t kJoinedBytesPerCycle = 8;
// With the header and the padding, an empty draft then fills a cell of 48 bytes.
inline constexpr size_t kLeastSpare = 29;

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

// Null if an operand fails `is_text`. For this and the next, any may be a draft (see string.h).
String* join_texts(Args operands);
// Returns a draft, or the interned "", or null if an operand fails `is_text`. If the first operand
// is a draft with room, it grows in place.
String* extend_draft(Args operands);

// The fast path of `extend_draft`, for a text that fits in a word. False if it does not apply.
inline bool append_word(Value draft, Value text) {
  if (!draft.is_string() || !text.is_string()) return false;
  const TextStart added = text.string()->start();
  const auto added_size = static_cast<size_t>(added.size);
  if (added_size - 1 >= kWordSize || !draft.string()->can_grow(added_size)) return false;
  const size_t size = draft.string()->size() + added_size;
  store_word(draft.string()->grow(added_size), added.word);
  charge_system(static_cast<int64_t>(size / kJoinedBytesPerCycle));
  return true;
}

// The same for the first step, if both strings fit in a word together. Null if it does not apply.
inline String* start_draft(Value first, Value second) {
  if (!first.is_string() || !second.is_string()) return nullptr;
  TextStart joined = first.string()->start();
  joined.append(second.string()->start());
  if (joined.size == 0 || !joined.fits_in_word()) return nullptr;
  String* const draft = String::reserve(0, kLeastSpare);
  store_word(draft->grow(static_cast<size_t>(joined.size)), joined.word);
  charge_system(static_cast<int64_t>(joined.size / kJoinedBytesPerCycle));
  return draft;
}

}  // namespace cw::lua
