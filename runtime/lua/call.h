// Functions, and the calling convention for a callee that the compiler does not know.
//
// The first three arguments and the first result travel in registers, padded with nil. The others
// travel in the global array `spill`, each at its own index. The receiver reads them before it
// polls or makes a call, so `spill` is not a root of the collector and need not be a stack.
//
// `spill` holds only kShortList values. A longer list is stored in full in a buffer on the heap,
// and its first values are copied to `spill` as well.
#pragma once

#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <span>

#include "runtime/lua/error.h"
#include "runtime/lua/heap.h"
#include "runtime/lua/value.h"
#include "runtime/lua/variable.h"

namespace cw::lua {

inline constexpr uint32_t kMaxValues = 0x8000 + 0x400;
inline constexpr uint32_t kRegisterArguments = 3;

inline auto& spill = state.cart.calls.spill;

// The storage of the list that was last spilled, which depends on its length.
inline Value* spilled_list(uint32_t count) {
  return count <= kShortList ? spill : state.cart.calls.long_list;
}

inline Value spilled(uint32_t index) {
  return index < kShortList ? spill[index] : state.cart.calls.long_list[index];
}

// A read-only list of values. One that points into `spill` is valid only until the next call or
// return.
class Args {
 public:
  constexpr Args() = default;
  constexpr Args(const Value* values, uint32_t count) : values_(values), count_(count) {}
  constexpr Args(std::initializer_list<Value> values)
      : Args(values.begin(), static_cast<uint32_t>(values.size())) {}

  constexpr uint32_t size() const { return count_; }
  constexpr bool empty() const { return count_ == 0; }
  constexpr const Value* begin() const { return values_; }
  constexpr const Value* end() const { return values_ + count_; }
  // Nil past the end.
  constexpr Value operator[](uint32_t index) const { return index < count_ ? values_[index] : nil; }
  constexpr Args from(uint32_t index) const {
    return index < count_ ? Args(values_ + index, count_ - index) : Args();
  }

 private:
  const Value* values_ = nullptr;
  uint32_t count_ = 0;
};

// What a function returns. `Results{}` is no value at all.
struct Results {
  Value first;
  uint32_t count = 0;

  Value operator[](uint32_t index) const {
    if (index == 0) return first;
    return index < count ? spilled(index) : nil;
  }

  Args list() const {
    Value* values = spilled_list(count);
    values[0] = first;
    return {values, count};
  }
};

template <typename... Rest>
Results results(Value first, Rest... rest) {
  static_assert(sizeof...(Rest) < kShortList);
  uint32_t count = 1;
  ((spill[count++] = rest), ...);
  return {first, count};
}

Value* room_for_long_list(uint32_t count);

// To return any number of values: write them here, and then call `spilled_results`.
inline Value* room_for_results(uint32_t count) {
  return count <= kShortList ? spill : room_for_long_list(count);
}

inline Results spilled_results(uint32_t count) {
  if (count > kShortList) std::memcpy(spill, state.cart.calls.long_list, sizeof spill);
  return {count == 0 ? nil : spill[0], count};
}

Results join_long(Args head, Args tail);

// `head` followed by `tail`. Only `tail` may lie in `spill`.
inline Results join(Args head, Args tail) {
  const uint32_t count = head.size() + tail.size();
  if (count > kRegisterArguments) return join_long(head, tail);
  const auto at = [&](uint32_t index) {
    return index < head.size() ? head[index] : tail[index - head.size()];
  };
  const Value first = at(0);
  const Value second = at(1);
  const Value third = at(2);
  spill[1] = second;
  spill[2] = third;
  return {first, count};
}

using Entry = Results (*)(const Frame* caller, Closure* self, uint32_t count, Value a, Value b,
                          Value c);

struct alignas(Value) Closure {
  static constexpr uint32_t kNative = UINT32_MAX;

  Entry entry;
  uint32_t function;  // Its number in the chunk, or kNative.
  uint32_t serial;

  Capture* captures() { return reinterpret_cast<Capture*>(this + 1); }
  Value capture(uint32_t index) { return captures()[index].get(); }
};

inline Box* new_box(Value value) {
  auto* box = static_cast<Box*>(heap::allocate(CellKind::kValues, sizeof(Box)));
  box->set(value);
  return box;
}

template <typename... Captures>
Closure* new_closure(Entry entry, uint32_t function, Captures... captures) {
  constexpr size_t kBytes = sizeof(Closure) + sizeof...(Captures) * sizeof(Value);
  auto* closure = static_cast<Closure*>(heap::allocate(CellKind::kClosure, kBytes));
  closure->entry = entry;
  closure->function = function;
  [[maybe_unused]] Capture* capture = closure->captures();
  ((capture++)->set(captures), ...);
  return closure;
}

// For a function that captures nothing, and so needs only one closure.
Value constant_closure(Entry entry, uint32_t function);

// A function's own copy of its `...`. It allocates only for a long list.
class Varargs {
 public:
  explicit Varargs(Args values) : count_(values.size()) {
    if (count_ > kInline) [[unlikely]] {
      values_ = heap::allocate_values(count_);
    }
    copy_few({values.begin(), count_}, values_);
  }
  Varargs(const Varargs&) = delete;
  Varargs& operator=(const Varargs&) = delete;

  Args list() const { return {values_, count_}; }

 private:
  static constexpr uint32_t kInline = 8;

  Value inline_values_[kInline];
  Value* values_ = inline_values_;
  uint32_t count_;
};

// All the arguments of an Entry, as one list.
inline Args arguments(uint32_t count, Value a, Value b, Value c) {
  Value* values = spilled_list(count);
  values[0] = a;
  values[1] = b;
  values[2] = c;
  return {values, count};
}

// Calls anything: a function, a table with `__call`, or else raises. Arguments past the third are
// already in `spill`.
Results call_any(const Frame* frame, Value callee, uint32_t count, Value a, Value b, Value c);

inline Results call_quickly(const Frame* frame, Value callee, uint32_t count, Value a, Value b,
                            Value c) {
  if (!callee.is_function()) [[unlikely]] {
    return call_any(frame, callee, count, a, b, c);
  }
  return callee.closure()->entry(frame, callee.closure(), count, a, b, c);
}

Results call_list(const Frame* frame, Value callee, Results arguments);

// Calls a value that the source does not name, such as a metamethod, so an error cannot name it.
Results call_unnamed(const Frame& frame, Value callee, uint32_t count, Value a, Value b = nil,
                     Value c = nil);

// How a builtin calls Lua code. The builtin must be declared kCallsLua.
Results call(Value callee, Args arguments);

// A trampoline, so that a cycle of tail calls does not grow the stack. In place of making the call,
// the function returns `bounce(...)`. Its caller passes that to `land`, which makes the call.
Results bounce(Frame frame, Value callee, Results arguments);
Results land_slowly(const Frame* caller, Results pending);

inline constexpr uint32_t kBouncing = 1U << 31;

inline Results land(const Frame* caller, Results returned) {
  return (returned.count & kBouncing) != 0 ? land_slowly(caller, returned) : returned;
}

// For a callee that cannot have `__call`.
inline void check_function(Value callee, Frame frame) {
  if (!callee.is_function()) [[unlikely]] {
    raise_type_error(frame, Attempt::kCall, callee);
  }
}

void check_callable(Value callee, Frame frame);

inline bool is_function_number(Value value, uint32_t function) {
  return value.is_function() && value.closure()->function == function;
}

}  // namespace cw::lua
