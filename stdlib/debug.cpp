#include "stdlib/debug.h"

#include <algorithm>

#include "runtime/lua/coroutine.h"
#include "runtime/lua/operations.h"
#include "stdlib/system.h"

namespace cw::lib {
namespace {

String* traceback_of(const lua::Coroutine* coroutine) {
  if (coroutine == lua::running_coroutine) return lua::traceback(lua::builtin_frame);
  if (coroutine->last_traceback != nullptr) return coroutine->last_traceback;
  const bool has_frames = coroutine->status == lua::Coroutine::Status::kSuspended;
  return lua::traceback(has_frames ? coroutine->yielded_at : nullptr);
}

}  // namespace

Results assert_true(Args arguments) {
  if (arguments[0].is_truthy()) return lua::join({}, arguments);
  lua::raise_value(arguments[1].is_nil() ? String::from("assertion failed!") : arguments[1]);
}

Value trace(Value first, Value second) {
  const Value message = first.is_coroutine() ? second : first;
  String* frames = traceback_of(first.is_coroutine() ? first.coroutine() : lua::running_coroutine);
  const Value body = lua::concatenate({String::from("stack traceback:\n"), frames}, {});
  if (!message.is_string() && !message.is_number()) return body;
  return lua::concatenate({message, String::from_byte('\n'), body}, {});
}

bool trace_guard(std::string_view name, bool outcome) {
  const std::string_view ending = outcome ? " true" : " false";
  String* line = String::reserve(name.size() + ending.size());
  std::ranges::copy(ending, std::ranges::copy(name, line->bytes()).out);
  printh(Value(line->intern()), nil, false);
  return outcome;
}

}  // namespace cw::lib
