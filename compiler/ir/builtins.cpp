#include "compiler/ir/builtins.h"

#include <algorithm>
#include <type_traits>

#include "stdlib/topics.h"

namespace cw::ir {
namespace {

template <typename T>
constexpr Passing passing_of() {
  if constexpr (std::is_void_v<T>) {
    return Passing::kVoid;
  } else if constexpr (std::same_as<T, Fixed>) {
    return Passing::kFixed;
  } else if constexpr (std::same_as<T, int32_t>) {
    return Passing::kInt;
  } else if constexpr (std::same_as<T, bool>) {
    return Passing::kBool;
  } else if constexpr (std::same_as<T, lib::Value>) {
    return Passing::kValue;
  } else if constexpr (std::same_as<T, lib::Optional>) {
    return Passing::kOptional;
  } else if constexpr (std::same_as<T, lib::Args>) {
    return Passing::kArgs;
  } else {
    static_assert(std::same_as<T, lib::Results>);
    return Passing::kResults;
  }
}

// Only the pointer's type matters, so that the compiler need not link the builtins.
template <typename Result, typename... Parameters>
Builtin describe(std::string_view name, std::string_view function, lib::Effects effects,
                 int32_t cycles, Result (* /*signature*/)(Parameters...),
                 lib::Model model = lib::Model::kUndeclared) {
  return {name, function, effects, cycles, passing_of<Result>(), {passing_of<Parameters>()...},
          model};
}

#define CW_DESCRIBE(name, function, effects, cycles, ...) \
  describe(                                               \
      #name, #function, lib::Effects::effects, cycles,    \
      decltype(&lib::function) {} __VA_OPT__(, lib::Model::__VA_ARGS__)),

std::span<const Builtin> specialisations() {
  static const Builtin kAll[] = {
#define CW_BUILTIN(...)
#define CW_SPECIALISATION CW_DESCRIBE
#include "stdlib/builtins.def"
  };
  return kAll;
}

}  // namespace

bool Builtin::passes_values() const {
  const auto is_value = [](Passing passing) { return passing >= Passing::kValue; };
  return is_value(result) || std::ranges::any_of(parameters, is_value);
}

bool Builtin::counts_arguments() const {
  return std::ranges::any_of(parameters, [](Passing parameter) {
    return parameter == Passing::kOptional || parameter == Passing::kArgs;
  });
}

std::span<const Builtin> builtins() {
  static const Builtin kAll[] = {
#define CW_BUILTIN CW_DESCRIBE
#include "stdlib/builtins.def"
  };
  return kAll;
}

std::optional<BuiltinId> find_builtin(std::string_view name) {
  const auto found = std::ranges::find(builtins(), name, &Builtin::name);
  if (found == builtins().end()) return std::nullopt;
  return static_cast<BuiltinId>(found - builtins().begin());
}

const Builtin& specialise(BuiltinId builtin, size_t argument_count) {
  const Builtin& general = builtins()[builtin];
  for (const Builtin& special : specialisations()) {
    if (special.name == general.name && special.parameters.size() == argument_count) return special;
  }
  return general;
}

}  // namespace cw::ir
