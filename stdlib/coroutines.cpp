#include "stdlib/coroutines.h"

namespace cw::lib {

Value cocreate(Value body) {
  if (!body.is_function()) lua::raise_bad_argument(1, "cocreate", "function", body);
  return lua::new_coroutine(body.closure());
}

Results refuse_to_resume(Value coroutine) {
  const bool is_dead =
      coroutine_argument(coroutine, "coresume")->status == lua::Coroutine::Status::kDead;
  return results(false, String::from(is_dead ? "corolib: cannot resume dead coroutine"
                                             : "cannot resume non-suspended coroutine"));
}

}  // namespace cw::lib
