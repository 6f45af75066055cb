// `..` on strings and numbers. Each form charges cycles for the whole result, since the console
// copies all of it.
#pragma once

#include <cstddef>

#include "runtime/lua/call.h"
#include "runtime/lua/cycles.h"
#include "runtime/lua/string.h"

namespace cw::lua {

inline constexpr size_t kJoinedBytesPerCycle = 8;

inline bool is_text(Value value) { return value.is_string() || value.is_number(); }

// The remembered result of `join_texts` on the same operands, or null. They may be of any type.
String* recall_joined(Args operands);

// For the next two, every operand must pass `is_text`, and any may be a draft (see string.h).
String* join_texts(Args operands);
// Returns a draft, or the interned "". If the first operand is a draft with room, it grows in
// place.
String* extend_draft(Args operands);

// The fast path of `extend_draft`, for one more byte. Returns false if it does not apply.
inline bool append_byte(Value draft, Value text) {
  if (!draft.is_string() || !text.is_string() || text.string()->size() != 1 ||
      !draft.string()->can_grow(1)) {
    return false;
  }
  *draft.string()->grow(1) = text.string()->text().front();
  charge_system(static_cast<int64_t>(draft.string()->size() / kJoinedBytesPerCycle));
  return true;
}

}  // namespace cw::lua
