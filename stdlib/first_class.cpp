#include "stdlib/first_class.h"

#include <utility>

#include "stdlib/topics.h"

namespace cw::lib::first_class {
namespace {

template <typename Parameter>
Parameter parameter(Args arguments, uint32_t index) {
  if constexpr (std::same_as<Parameter, Fixed>) {
    return number_argument(arguments[index]);
  } else if constexpr (std::same_as<Parameter, int32_t>) {
    return int_argument(arguments[index]);
  } else if constexpr (std::same_as<Parameter, bool>) {
    return arguments[index].is_truthy();
  } else if constexpr (std::same_as<Parameter, Optional>) {
    return optional_argument(arguments, index);
  } else if constexpr (std::same_as<Parameter, Args>) {
    return arguments.from(index);
  } else {
    return arguments[index];
  }
}

Results to_results(Results returned) { return returned; }
Results to_results(Value returned) { return results(returned); }
Results to_results(bool returned) { return results(returned); }
Results to_results(int32_t returned) { return results(Fixed(returned)); }

template <typename Result, typename... Parameters, size_t... kIndices>
Results invoke(Result (*function)(Parameters...), [[maybe_unused]] Args arguments,
               std::index_sequence<kIndices...> /*indices*/) {
  if constexpr (std::same_as<Result, void>) {
    function(parameter<Parameters>(arguments, kIndices)...);
    return {};
  } else {
    return to_results(function(parameter<Parameters>(arguments, kIndices)...));
  }
}

template <typename Result, typename... Parameters>
constexpr auto indices_of(Result (* /*function*/)(Parameters...)) {
  return std::index_sequence_for<Parameters...>();
}

}  // namespace

Value value_of(lua::Entry entry) {
  Value& values_made = lua::root(lua::Root::kBuiltinValues);
  if (values_made.is_nil()) values_made = Table::make();
  Table* made = values_made.table();
  for (const Value value : made->array()) {
    if (value.is_function() && value.closure()->entry == entry) return value;
  }
  const Value value = lua::new_closure(entry, lua::Closure::kNative);
  made->append(value);
  return value;
}

#define CW_BUILTIN(name, function, effects, cycles, ...)                                          \
  Results name##_entry(const lua::Frame* caller, lua::Closure* /*self*/, uint32_t count, Value a, \
                       Value b, Value c) {                                                        \
    lua::builtin_frame = caller;                                                                  \
    lua::charge_system(cycles);                                                                   \
    return invoke(&lib::function, lua::arguments(count, a, b, c), indices_of(&lib::function));    \
  }
#include "stdlib/builtins.def"

}  // namespace cw::lib::first_class
