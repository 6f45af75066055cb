// A C++ expression for a Lua value, and the C++ types that values are kept in.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "compiler/ir/type.h"
#include "runtime/lua/fixed.h"

namespace cw::emit {

enum class Representation : uint8_t { kValue, kWhole, kFixed, kBool, kTable };

// The narrowest that holds all of `kinds`.
Representation representation_of(ir::Kinds kinds);
std::string_view type_name(Representation representation);

struct Expression {
  std::string text;
  Representation representation = Representation::kValue;
  bool is_compound = false;  // It needs parentheses inside another.

  std::string wrapped() const { return is_compound ? "(" + text + ")" : text; }

  // "a.name". A literal is put in parentheses, or the dot would be read as a part of it.
  std::string member(std::string_view name) const;

  // Converts without checking. To kBool is Lua's truth, and to kWhole the floor.
  Expression as(Representation wanted) const;
  std::string value() const { return as(Representation::kValue).text; }
};

// `wanted` is kValue, or else the number decides between Whole and Fixed.
Expression number_literal(Fixed number, Representation wanted);

}  // namespace cw::emit
