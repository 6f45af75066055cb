// The part of strings.h that turns values into text and back.

#include <algorithm>
#include <optional>
#include <string_view>

#include "runtime/lua/numerals.h"
#include "runtime/machine/short_text.h"
#include "stdlib/strings.h"

namespace cw::lib {
namespace {

constexpr int32_t kHexFlag = 1;
constexpr int32_t kRawFlag = 2;
constexpr int32_t kZeroOnFailureFlag = 4;

using Text = machine::ShortText<sizeof "function: 0x10000000">;

String* number_text(Fixed number, int32_t flags) {
  const uint32_t bits = number.bits();
  Text text;
  switch (flags & (kHexFlag | kRawFlag)) {
    case kHexFlag:
      text.append("0x");
      text.append_hex(bits >> Fixed::kFractionBits, 4);
      text.append('.');
      text.append_hex(bits, 4);
      break;
    case kRawFlag:
      if (number.raw() < 0) text.append('-');
      text.append(size_t{magnitude_of(number)});
      break;
    case kHexFlag | kRawFlag:
      text.append("0x");
      text.append_hex(bits, 8);
      break;
    default:
      return String::from_number(number);
  }
  return String::from(text);
}

// The console shows an address. This looks like one, and is the same on every run.
String* identity_text(Value object) {
  constexpr uint32_t kFirst = 0x10000000;
  const uint32_t address = kFirst + lua::serial_number(object) * 32;
  Text text = Text::of(lua::type_name(object), ": 0x");
  text.append_hex(address, 8);
  return String::from(text);
}

String* text_of(Value value, int32_t flags) {
  if (const Value handler = lua::metamethod(value, lua::Name::kToString); !handler.is_nil()) {
    value = lua::call(handler, {value}).first;
    flags = 0;
  }
  if (value.is_string()) return value.string();
  if (value.is_number()) return number_text(value.number(), flags);
  if (value.is_boolean()) return String::from(value.is_truthy() ? "true" : "false");
  if (value.is_object() && (flags & kHexFlag) != 0) return identity_text(value);
  return String::from(Text::of('[', lua::type_name(value), ']'));
}

// Every byte is a digit, and those that are not hex count as 0.
uint32_t fold_hex(std::string_view text) {
  uint32_t folded = 0;
  for (const char character : text) {
    folded = folded * 16 + lua::hex_digit(character).value_or(0);
  }
  return folded;
}

uint32_t leading_integer(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\n\v\f\r"), text.size()));
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  uint32_t integer = 0;
  for (const char digit : machine::first_part(text, text.find_first_not_of("0123456789"))) {
    integer = integer * 10 + static_cast<uint32_t>(digit - '0');
  }
  return negative ? 0U - integer : integer;
}

}  // namespace

String* display_text(Value value) { return text_of(value, 0); }

Value tostr(Optional value, Value flags) {
  if (!value.given()) return String::from("");
  return text_of(value.value(), flags == Value(true) ? kHexFlag : int_argument(flags));
}

Value tostring(Value value) {
  if (value.is_nil()) return lua::string_of(lua::Name::kNil);
  return text_of(value, value.is_object() ? kHexFlag : 0);
}

Results tonum_slowly(Value value, Value flags) {
  const int32_t mode = int_argument(flags);
  if (value.is_boolean()) {
    const int32_t truth = value.is_truthy() ? 1 : 0;
    return results((mode & kRawFlag) != 0 ? Fixed::from_raw(truth) : Fixed(truth));
  }
  if (!value.is_string()) return {};
  const std::string_view text = value.string()->text();
  switch (mode & (kHexFlag | kRawFlag)) {
    case kHexFlag:
      return results(Fixed(static_cast<int32_t>(fold_hex(text))));
    case kRawFlag:
      return results(Fixed::from_raw(leading_integer(text)));
    case kHexFlag | kRawFlag:
      return results(Fixed::from_raw(fold_hex(text)));
    default:
      break;
  }
  if (const std::optional<Fixed> number = lua::parse_number(text)) return results(*number);
  return (mode & kZeroOnFailureFlag) != 0 ? results(Fixed()) : Results{};
}

}  // namespace cw::lib
