// The C++ types that Lua values are kept in.
#pragma once

#include <cstdint>
#include <string_view>

#include "compiler/ir/type.h"

namespace cw::emit {

// kOther is any C++ type that is no Lua value, such as an int or a list of results.
enum class Representation : uint8_t { kValue, kWhole, kFixed, kBool, kTable, kOther };

// The narrowest that holds all of `kinds`.
constexpr Representation representation_of(ir::Kinds kinds) {
  const auto is_within = [kinds](ir::Kinds all) { return kinds != 0 && (kinds & ~all) == 0; };
  if (is_within(ir::kind::kWhole)) return Representation::kWhole;
  if (is_within(ir::kind::kNumber)) return Representation::kFixed;
  if (is_within(ir::kind::kBoolean)) return Representation::kBool;
  if (is_within(ir::kind::kTable)) return Representation::kTable;
  return Representation::kValue;
}

constexpr bool is_number(Representation representation) {
  return representation == Representation::kWhole || representation == Representation::kFixed;
}

// Whether C++ has an implicit conversion from the one to the other.
constexpr bool converts_unasked(Representation from, Representation to) {
  return to == Representation::kValue ||
         (from == Representation::kWhole && to == Representation::kFixed);
}

constexpr std::string_view type_name(Representation representation) {
  constexpr std::string_view kNames[] = {"Value", "Whole", "Fixed", "bool", "Table*", "auto"};
  return kNames[static_cast<size_t>(representation)];
}

}  // namespace cw::emit
