#include "stdlib/strings.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <optional>
#include <string_view>

#include "runtime/lua/memo.h"
#include "runtime/lua/numerals.h"
#include "runtime/machine/short_text.h"

namespace cw::lib {
namespace {

constexpr size_t kLeastWorthFreeing = 16;

// The argument as a string, with a number converted. Null for anything else.
String* string_argument(Value value) {
  if (value.is_string()) return value.string();
  return value.is_number() ? String::from_number(value.number()) : nullptr;
}

Value byte_at(std::string_view text, int64_t index) {
  if (index < 1 || index > static_cast<int64_t>(text.size())) return nil;
  return Whole(static_cast<uint8_t>(text[static_cast<size_t>(index - 1)]));
}

[[gnu::noinline]] std::string_view any_part(std::string_view text, Value first, Value last) {
  const auto size = static_cast<int64_t>(text.size());
  const auto place = [size](int64_t index) { return index < 0 ? size + index + 1 : index; };
  const int64_t start = place(int_or(first, 1));
  int64_t end = size;
  if (!last.is_nil()) {
    const Value number = last.is_number() ? last : lua::coerce_to_number(last);
    end = number.is_nil() ? start : place(number.number().to_int());
  }
  const int64_t from = std::clamp<int64_t>(start - 1, 0, size);
  const auto length = static_cast<size_t>(std::clamp(end, from, size) - from);
  return {text.data() + from, length};
}

// The part of the text that `sub` selects. It charges the cycles for copying it.
[[gnu::always_inline]] inline std::string_view take_part(std::string_view text, Value first,
                                                         Value last) {
  const auto from = static_cast<uint32_t>(first.number().to_int() - 1);
  const size_t end = last.is_nil() ? text.size() : static_cast<uint32_t>(last.number().to_int());
  const bool is_inside =
      first.is_number() && (last.is_nil() || last.is_number()) && from <= end && end <= text.size();
  const std::string_view part =
      is_inside ? std::string_view(text.data() + from, end - from) : any_part(text, first, last);
  lua::charge_system(static_cast<int64_t>(part.size() / kCopiedBytesPerCycle));
  return part;
}

Value field_value(std::string_view field, bool converts) {
  const std::optional<Fixed> number = converts ? lua::parse_number(field) : std::nullopt;
  return number ? Value(*number) : Value(String::from_part(field));
}

struct Fields {
  Table* list;
  int32_t count;
};

Fields split_afresh(std::string_view rest, Value separator, bool converts) {
  const std::string_view marks = separator.is_string() ? separator.string()->text() : ",";
  const bool takes_groups = separator.is_number() || marks.empty();
  // The array gets the size that appending the items one by one would give it.
  const auto count = static_cast<uint32_t>(
      takes_groups ? 0 : std::count(rest.begin(), rest.end(), marks.front()) + 1);
  const uint32_t room = takes_groups ? 0 : std::bit_ceil(std::min(count, Table::kMaxIndex));
  Fields fields = {Table::make_with_room(lua::Shape::empty(), room, 0), 0};
  const auto take = [&](size_t size) {
    const Value field = field_value(machine::first_part(rest, size), converts);
    if (++fields.count <= int32_t{Table::kMaxIndex}) {
      fields.list->append(field);
    } else {
      fields.list->set(Whole(fields.count), field);
    }
    rest.remove_prefix(std::min(size, rest.size()));
  };

  if (takes_groups) {
    const auto group = static_cast<size_t>(
        separator.is_number() ? std::max<int32_t>(int_argument(separator), 1) : 1);
    while (!rest.empty()) {
      take(group);
    }
    return fields;
  }
  for (size_t end = 0; (end = rest.find(marks.front())) != std::string_view::npos;) {
    take(end);
    rest.remove_prefix(1);
  }
  take(rest.size());
  return fields;
}

}  // namespace

Results type(Optional value) {
  return value.given() ? results(type_of_one(value.value())) : Results{};
}

Value chr(Args codes) {
  String* string = String::reserve(codes.size());
  std::ranges::transform(codes, string->bytes(),
                         [](Value code) { return static_cast<char>(int_argument(code)); });
  return string->intern();
}

Value ord_slowly(Value text, Value index) {
  const String* string = string_argument(text);
  return string == nullptr ? nil : byte_at(string->text(), int_or(index, 1));
}

Results ord(Value text, Value index, Value how_many) {
  const String* string = string_argument(text);
  if (how_many.is_nil() || string == nullptr) return results(ord_slowly(text, index));
  const int32_t first = int_or(index, 1);
  const int32_t total = std::max<int32_t>(int_argument(how_many), 0);
  Value* const bytes = lua::room_for_results(total);
  for (int32_t i = 0; i < total; ++i) {
    bytes[i] = byte_at(string->text(), first + i);
  }
  return lua::spilled_results(static_cast<uint32_t>(total));
}

Value sub_slowly(Value text, Value first, Value last) {
  const String* string = string_argument(text);
  return string == nullptr ? nil : String::from_part(take_part(string->text(), first, last));
}

Value trim_draft_slowly(Value text, Value first, Value last) {
  String* const string = string_argument(text);
  if (string == nullptr) return nil;
  const std::string_view part = take_part(string->text(), first, last);
  if (part.size() <= 1) return String::from_part(part);
  // Trimming in place is avoided if a short remainder would keep a large cell alive.
  if (string->is_draft() && part.size() + kLeastWorthFreeing >= string->capacity() / 2) {
    string->trim(part);
    return string;
  }
  String* const draft = String::reserve(part.size());
  std::memcpy(draft->bytes(), part.data(), part.size());
  return draft;
}

Results split(Value text, Value separator, Optional convert) {
  String* const string = string_argument(text);
  if (string == nullptr) return {};
  const bool converts = !convert.given() || convert.value().is_truthy();
  // To save tokens, carts write their lists as strings, and split them again each time.
  constexpr size_t kLongestRemembered = 256;
  if (!lua::kHasMemo || !string->is_literal() || string->size() > kLongestRemembered) {
    const Fields fields = split_afresh(string->text(), separator, converts);
    lua::charge_system(fields.count);
    return results(fields.list);
  }
  const Value model = lua::remembered({string, separator, converts}, [&] {
    return split_afresh(string->text(), separator, converts).list;
  });
  lua::charge_system(model.table()->length());
  return results(model.table()->copy_of_list());
}

}  // namespace cw::lib
