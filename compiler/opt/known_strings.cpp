#include "compiler/opt/known_strings.h"

#include <algorithm>
#include <utility>

#include "compiler/ir/ir.h"
#include "runtime/lua/numerals.h"

namespace cw::opt {

using ir::Type;
namespace kind = ir::kind;

Type KnownStrings::type_of(std::string_view text) {
  if (const auto known = types_.find(text); known != types_.end()) return known->second;
  const ir::Object string = {ir::Object::Origin::kString, static_cast<uint32_t>(texts_.size())};
  const Type type = {.kinds = kind::kString, .strings = sets_.only(string)};
  types_.emplace(texts_.emplace_back(text), type);
  return type;
}

std::vector<std::string_view> KnownStrings::texts(Type type) const {
  std::vector<std::string_view> all;
  for (const ir::Object string : sets_[type.strings]) {
    all.emplace_back(texts_[string.index]);
  }
  return all;
}

const ValueList& KnownStrings::fields_of(std::string_view text, char separator, bool converts) {
  const auto [known, is_new] = splits_.try_emplace({text.data(), separator, converts});
  if (!is_new) return known->second;
  std::vector<Type> fields;
  for (size_t start = 0; start <= text.size();) {
    const size_t end = std::min(text.find(separator, start), text.size());
    const std::string_view field = text.substr(start, end - start);
    const std::optional<Fixed> number = converts ? lua::parse_number(field) : std::nullopt;
    fields.push_back(number ? ir::Operand::number(*number).type : type_of(field));
    start = end + 1;
  }
  known->second.absorb(sets_, ValueList::exactly(std::move(fields)));
  return known->second;
}

ValueList KnownStrings::split(const ValueList& arguments) {
  const Type text = arguments.at(0).only(kind::kNumeric);
  const Type separator = arguments.at(1);
  std::vector<std::string_view> separators = texts(separator);
  const bool are_known = !text.may_be(kind::kNumber) && !text.may_be_any_string() &&
                         !separator.may_be(kind::kNumber) && !separator.may_be_any_string();
  if (!are_known || std::ranges::count(separators, "") != 0)
    return ValueList::any_number_of({kind::kNumeric});
  if (!separator.is_within(kind::kString)) separators.emplace_back(",");

  const bool may_convert = arguments.at(2).may_be(kind::kTruthy) || !arguments.has_at_least(3);
  const bool may_keep_text = arguments.from(2).any(sets_).may_be(kind::kFalsy);
  ValueList items;
  for (const std::string_view each : texts(text)) {
    for (const std::string_view marks : separators) {
      if (may_convert) items.absorb(sets_, fields_of(each, marks.front(), true));
      if (may_keep_text) items.absorb(sets_, fields_of(each, marks.front(), false));
    }
  }
  return items;
}

}  // namespace cw::opt
