// Lua's coroutine library, under the console's names.
#pragma once

#include <string_view>

#include "runtime/lua/chunk.h"
#include "runtime/lua/coroutine.h"
#include "stdlib/builtin.h"
#include "stdlib/system.h"

namespace cw::lib {

inline lua::Coroutine* coroutine_argument(Value value, std::string_view builtin) {
  if (!value.is_coroutine()) lua::raise_bad_argument(1, builtin, "coroutine", value);
  return value.coroutine();
}

Value cocreate(Value body);

Results refuse_to_resume(Value coroutine);

[[gnu::always_inline]] inline Results coresume(Value coroutine, Args arguments) {
  if (!coroutine.is_coroutine() ||
      coroutine.coroutine()->status > lua::Coroutine::Status::kSuspended)
    return refuse_to_resume(coroutine);
  return lua::resume_coroutine(coroutine.coroutine(), arguments);
}

inline Value costatus(Value coroutine) {
  using lua::Name;
  // In the order of Coroutine::Status.
  static constexpr Name kNames[] = {Name::kSuspended, Name::kSuspended, Name::kRunning,
                                    Name::kNormal, Name::kDead};
  return lua::string_of(
      kNames[static_cast<size_t>(coroutine_argument(coroutine, "costatus")->status)]);
}

// Outside any coroutine it ends the frame.
[[gnu::always_inline]] inline Results yield(Args values) {
  if (lua::running_coroutine != nullptr) return lua::yield_coroutine(values);
  flip();
  return {};
}

}  // namespace cw::lib
