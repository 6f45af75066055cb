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
  if (value.is_boolean() && flags.is_nil()) return results(Whole(value.is_truthy() ? 1 : 0));
  return tonum_slowly(value, flags);
}

inline Value chr_of_one(int32_t code) { return String::from_byte(static_cast<uint8_t>(code)); }
Value chr(Args codes);

// `ord_at`, `ord_of_first` and `sub` are not for a draft (lua/string.h): see `of_draft`.

Value ord_slowly(Value text, Value index);

inline Value ord_at(Value text, Value index) {
  if (text.is_string() && index.is_number()) [[likely]] {
    const auto at = static_cast<uint32_t>(index.number().to_int() - 1);
    if (at >= text.string()->size()) return nil;
    return Whole(static_cast<uint8_t>(text.string()->unskipped_text()[at]));
  }
  return ord_slowly(text, index);
}

inline Value ord_of_first(Value text) { return ord_at(text, Whole(1)); }
Results ord(Value text, Value index, Value how_many);

inline constexpr size_t kCopiedBytesPerCycle = 8;

Value sub_slowly(Value text, Value first, Value last);

inline Value sub(Value text, Value first, Value last) {
  if (text.is_string() && first.is_number() && first == last) {
    const auto at = static_cast<uint32_t>(first.number().to_int() - 1);
    if (at < text.string()->size()) {
      return String::from_byte(static_cast<uint8_t>(text.string()->unskipped_text()[at]));
    }
  }
  return sub_slowly(text, first, last);
}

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

// The builtins that may read a draft, which need not start at the front of its cell.
namespace of_draft {

// The byte at a place that is a number inside the text. Otherwise null.
inline const char* find_byte(Value text, Value place) {
  const auto at = static_cast<uint32_t>(place.number().to_int() - 1);
  const bool is_inside = text.is_string() && place.is_number() && at < text.string()->size();
  return is_inside ? &text.string()->text()[at] : nullptr;
}

inline Value ord_at(Value text, Value index) {
  const char* const byte = find_byte(text, index);
  return byte != nullptr ? Whole(static_cast<uint8_t>(*byte)) : ord_slowly(text, index);
}

inline Value ord_of_first(Value text) { return of_draft::ord_at(text, Whole(1)); }
using lib::ord;

inline Value sub(Value text, Value first, Value last) {
  const char* const byte = first == last ? find_byte(text, first) : nullptr;
  return byte != nullptr ? String::from_byte(static_cast<uint8_t>(*byte))
                         : sub_slowly(text, first, last);
}

}  // namespace of_draft

Results split(Value text, Value separator, Optional convert);

}  // namespace cw::lib
