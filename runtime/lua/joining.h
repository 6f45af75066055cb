// `..` on strings and numbers. Each form charges for the whole result, as the console copies it.
#pragma once

#include <cstddef>

#include "runtime/lua/call.h"
#include "runtime/lua/cycles.h"
#include "runtime/lua/string.h"

namespace cw::lua {

inline constexpr size_t kJoinedBytesPerCycle = 8;

inline bool is_text(Value value) { return value.is_string() || value.is_number(); }

// What `join_texts` lately gave for the same operands, which may be anything; or else null.
String* recall_joined(Args operands);

// In both, every operand `is_text`, and any may be a draft.
String* join_texts(Args operands);
// Gives "" or else a draft, which is the first operand if that is one with room.
String* extend_draft(Args operands);

// The usual case of that, or else false.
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
