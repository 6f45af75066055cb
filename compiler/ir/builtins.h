// What the compiler knows of each builtin: its line in stdlib/*.def, and its C++ signature.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "stdlib/effects.h"
#include "stdlib/models.h"

namespace cw::ir {

// A parameter's or a result's C++ type. stdlib/builtin.h says what each means.
enum class Passing : uint8_t { kVoid, kFixed, kInt, kBool, kValue, kOptional, kArgs, kResults };

struct Builtin {
  std::string_view name;
  std::string_view function;
  lib::Effects effects;
  int32_t cycles;
  Passing result;
  std::vector<Passing> parameters;
  lib::Model model;  // A specialisation has none, and uses that of its general form.

  // Whether its signature lets a table, a function or a coroutine in or out.
  bool passes_values() const;
  // Whether it can tell a nil argument from an absent one.
  bool counts_arguments() const;
};

using BuiltinId = uint32_t;

std::span<const Builtin> builtins();
std::optional<BuiltinId> find_builtin(std::string_view name);

// The quickest form of the builtin for a call with exactly this many arguments.
const Builtin& specialise(BuiltinId builtin, size_t argument_count);

}  // namespace cw::ir
