#include "runtime/lua/call.h"

#include <algorithm>
#include <functional>

#include "runtime/lua/chunk.h"
#include "runtime/lua/stack.h"
#include "runtime/lua/table.h"

namespace cw::lua {
namespace {

CallState& calls = state.cart.calls;

// The function to run for `callee`. A table's `__call` gets the table put before its arguments.
Closure* resolve(const Frame& frame, Value callee, Results& arguments) {
  if (callee.is_function()) return callee.closure();
  const Value handler = metamethod(callee, Name::kCall);
  if (!handler.is_function()) raise_type_error(frame, Attempt::kCall, callee);
  arguments = join({callee}, arguments.list());
  return handler.closure();
}

Results enter(Entry entry, const Frame* frame, Closure* closure, Results arguments) {
  return entry(frame, closure, arguments.count, arguments[0], arguments[1], arguments[2]);
}

}  // namespace

Value constant_closure(Entry entry, uint32_t function) { return new_closure(entry, function); }

Value* room_for_long_list(uint32_t count) {
  if (count > kMaxValues) raise_out_of_memory();
  if (count > calls.long_list_capacity) {
    calls.long_list = static_cast<Value*>(heap::allocate(CellKind::kBytes, count * sizeof(Value)));
    calls.long_list_capacity = count;
  }
  return calls.long_list;
}

Results join_long(Args head, Args tail) {
  const uint32_t count = head.size() + tail.size();
  Value* const list = room_for_results(count);
  // Most lists are so short that calling memmove would cost more than the copying.
  Value* const to = list + head.size();
  if (std::less<>()(tail.begin(), to)) {
    for (uint32_t i = tail.size(); i-- > 0;) {
      to[i] = tail.begin()[i];
    }
  } else {
    for (uint32_t i = 0; i < tail.size(); ++i) {
      to[i] = tail.begin()[i];
    }
  }
  std::ranges::copy(head, list);
  return spilled_results(count);
}

Results call_any(const Frame* frame, Value callee, uint32_t count, Value a, Value b, Value c) {
  if (callee.is_function()) return callee.closure()->entry(frame, callee.closure(), count, a, b, c);
  return call_list(frame, callee, spilled_results(arguments(count, a, b, c).size()));
}

Results call_list(const Frame* frame, Value callee, Results arguments) {
  if (callee.is_function())
    return enter(callee.closure()->entry, frame, callee.closure(), arguments);
  Closure* closure = resolve(frame != nullptr ? *frame : Frame{}, callee, arguments);
  return enter(closure->entry, frame, closure, arguments);
}

Results call_unnamed(const Frame& frame, Value callee, uint32_t count, Value a, Value b, Value c) {
  if (!callee.is_function() && !metamethod(callee, Name::kCall).is_function()) {
    raise_type_error(frame, Attempt::kCall, callee, kUnnamedOperand);
  }
  const Frame* const running_builtin = builtin_frame;
  // Builtins can be each other's metamethods, and so recurse with no compiled function in between
  // to check the stack.
  const Results returned = stack_is_short()
                               ? call_on_fresh_segment(0, call_any, &frame, callee, count, a, b, c)
                               : call_quickly(&frame, callee, count, a, b, c);
  builtin_frame = running_builtin;
  return returned;
}

Results call(Value callee, Args arguments) {
  const Results list = join({}, arguments);
  return call_unnamed(builtin_site(), callee, list.count, list[0], list[1], list[2]);
}

void check_callable(Value callee, Frame frame) {
  if (!metamethod(callee, Name::kCall).is_function()) check_function(callee, frame);
}

Results bounce(Frame frame, Value callee, Results arguments) {
  calls.pending_callee = resolve(frame, callee, arguments);
  return {arguments.first, arguments.count | kBouncing};
}

Results land_slowly(const Frame* caller, Results pending) {
  while ((pending.count & kBouncing) != 0) {
    Closure* closure = calls.pending_callee;
    const std::span<const Entry> entries = running_chunk->bouncing_entries;
    const bool bounces =
        closure->function < entries.size() && entries[closure->function] != nullptr;
    pending.count &= ~kBouncing;
    pending =
        enter(bounces ? entries[closure->function] : closure->entry, caller, closure, pending);
  }
  return pending;
}

}  // namespace cw::lua
