#include "stdlib/coroutines.h"

#include "runtime/lua/chunk.h"
#include "runtime/lua/coroutine.h"
#include "stdlib/system.h"

namespace cw::lib {
namespace {

using lua::Coroutine;
using lua::Name;

Coroutine* coroutine_argument(Value value, std::string_view builtin) {
  if (!value.is_coroutine()) lua::raise_bad_argument(1, builtin, "coroutine", value);
  return value.coroutine();
}

}  // namespace

Value cocreate(Value body) {
  if (!body.is_function()) lua::raise_bad_argument(1, "cocreate", "function", body);
  return lua::new_coroutine(body.closure());
}

Results coresume(Value coroutine, Args arguments) {
  Coroutine* resumed = coroutine_argument(coroutine, "coresume");
  switch (resumed->status) {
    case Coroutine::Status::kFresh:
    case Coroutine::Status::kSuspended:
      return lua::resume_coroutine(resumed, arguments);
    case Coroutine::Status::kDead:
      return results(false, String::from("corolib: cannot resume dead coroutine"));
    default:
      return results(false, String::from("cannot resume non-suspended coroutine"));
  }
}

Value costatus(Value coroutine) {
  switch (coroutine_argument(coroutine, "costatus")->status) {
    case Coroutine::Status::kRunning:
      return lua::string_of(Name::kRunning);
    case Coroutine::Status::kNormal:
      return lua::string_of(Name::kNormal);
    case Coroutine::Status::kDead:
      return lua::string_of(Name::kDead);
    default:
      return lua::string_of(Name::kSuspended);
  }
}

Results yield(Args values) {
  if (lua::running_coroutine != nullptr) return lua::yield_coroutine(values);
  flip();
  return {};
}

}  // namespace cw::lib
