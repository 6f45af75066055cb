// Strings, and conversions to and from them.
#pragma once

#include <cstdint>

#include "runtime/lua/chunk.h"
#include "stdlib/builtin.h"

namespace cw::lib {

// As `tostr` with no flags writes the value. It may call `__tostring`.
String* display_text(Value value);

inline Value type_of_one(Value value) { return lua::string_of(lua::type_of(value)); }
Results type(Optional value);

Value tostr(Optional value, Value flags);
Value tostring(Value value);
Results tonum_slowly(Value value, Value flags);

inline Results tonum(Value value, Value flags) {
  if (value.is_number()) return results(value);
  return tonum_slowly(value, flags);
}

inline Value chr_of_one(int32_t code) { return String::from_byte(static_cast<uint8_t>(code)); }
Value chr(Args codes);

// The byte at a place that is a number inside the text. Otherwise null. A draft (lua/string.h) need
// not start at the front of its cell, so only the forms in `of_draft` may be given one.
template <bool kMayBeDraft>
const char* find_byte(Value text, Value place) {
  if (!text.is_string() || !place.is_number()) [[unlikely]] {
    return nullptr;
  }
  const auto at = static_cast<uint32_t>(place.number().to_int() - 1);
  const String& string = *text.string();
  if (at >= string.size()) return nullptr;
  return &(kMayBeDraft ? string.text() : string.unskipped_text())[at];
}

Value ord_slowly(Value text, Value index);

template <bool kMayBeDraft>
Value ord_of_byte(Value text, Value index) {
  const char* const byte = find_byte<kMayBeDraft>(text, index);
  if (byte == nullptr) [[unlikely]] {
    return ord_slowly(text, index);
  }
  return Whole(static_cast<uint8_t>(*byte));
}

inline Value ord_at(Value text, Value index) { return ord_of_byte<false>(text, index); }
inline Value ord_of_first(Value text) { return ord_at(text, Whole(1)); }
Results ord(Value text, Value index, Value how_many);

inline constexpr size_t kCopiedBytesPerCycle = 8;

Value sub_slowly(Value text, Value first, Value last);

template <bool kMayBeDraft>
Value part_of(Value text, Value first, Value last) {
  const char* const byte = first == last ? find_byte<kMayBeDraft>(text, first) : nullptr;
  if (byte != nullptr) [[likely]] {
    return String::from_byte(static_cast<uint8_t>(*byte));
  }
  return sub_slowly(text, first, last);
}

inline Value sub(Value text, Value first, Value last) { return part_of<false>(text, first, last); }

Value trim_draft_slowly(Value text, Value first, Value last);

// `sub`, for a text that may be a draft (lua/string.h) with no other owner, which it edits in
// place. The result may be a draft.
inline Value trim_draft(Value text, Value first, Value last) {
  if (!text.is_string() || !first.is_number() || !last.is_nil() ||
      !text.string()->skip(static_cast<uint32_t>(first.number().to_int() - 1)))
    return trim_draft_slowly(text, first, last);
  lua::charge_system(static_cast<int64_t>(text.string()->size() / kCopiedBytesPerCycle));
  return text;
}

namespace of_draft {

inline Value ord_at(Value text, Value index) { return ord_of_byte<true>(text, index); }
inline Value ord_of_first(Value text) { return of_draft::ord_at(text, Whole(1)); }
using lib::ord;
inline Value sub(Value text, Value first, Value last) { return part_of<true>(text, first, last); }

}  // namespace of_draft

Results split(Value text, Value separator, Optional convert);

}  // namespace cw::lib
