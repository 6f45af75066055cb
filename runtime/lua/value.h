// A Lua value in one 64-bit word.
//
// The low four bits are the tag. A number keeps its 32 bits in the high half. An object is its
// 16-aligned address plus the tag, which is therefore an interior pointer: the collector finds it
// on a stack as it is, and removing the tag folds into the next load.
//
// Nil is zero, so fresh memory is full of nils. All strings are interned, so two values are raw
// equal exactly when their words are.
#pragma once

#include <concepts>
#include <cstdint>
#include <span>
#include <string_view>

#include "runtime/lua/fixed.h"
#include "runtime/lua/names.h"
#include "runtime/lua/whole.h"

// Marks a loop with too few turns for it to pay to unroll or vectorise it.
#ifdef __clang__
#define CW_SHORT_LOOP _Pragma("clang loop unroll(disable) vectorize(disable)")
#else
#define CW_SHORT_LOOP
#endif

namespace cw::lua {

class String;
class Table;
struct Closure;
struct Coroutine;
struct Box;

enum class Tag : uint8_t {
  kNil = 0,
  kFalse = 1,
  kNumber = 2,
  kTrue = 3,
  kString = 4,
  kFunction = 5,
  kCoroutine = 6,
  kBox = 7,    // A captured variable. Carts never see one.
  kTable = 8,  // The only tag with this bit.
};

class Value {
 public:
  constexpr Value() = default;
  constexpr Value(Fixed number) : bits_(uint64_t{number.bits()} << 32 | bits_of(Tag::kNumber)) {}
  constexpr Value(Whole number) : Value(Fixed(number)) {}
  // A template, so that a pointer or an int is never taken for a boolean.
  template <std::same_as<bool> Bool>
  constexpr Value(Bool truth) : bits_(bits_of(truth ? Tag::kTrue : Tag::kFalse)) {}
  Value(String* string) : Value(string, Tag::kString) {}
  Value(Table* table) : Value(table, Tag::kTable) {}
  Value(Closure* closure) : Value(closure, Tag::kFunction) {}
  Value(Coroutine* coroutine) : Value(coroutine, Tag::kCoroutine) {}
  Value(Box* box) : Value(box, Tag::kBox) {}

  static constexpr Value from_bits(uint64_t bits) {
    Value value;
    value.bits_ = bits;
    return value;
  }

  constexpr uint64_t bits() const { return bits_; }
  constexpr Tag tag() const { return static_cast<Tag>(bits_ & kTagMask); }

  constexpr bool is_nil() const { return bits_ == 0; }
  constexpr bool is_truthy() const { return bits_ > bits_of(Tag::kFalse); }
  constexpr bool is_boolean() const { return tag() == Tag::kFalse || tag() == Tag::kTrue; }
  constexpr bool is_number() const { return static_cast<uint32_t>(bits_) == bits_of(Tag::kNumber); }
  constexpr bool is_string() const { return tag() == Tag::kString; }
  constexpr bool is_table() const { return (bits_ & bits_of(Tag::kTable)) != 0; }
  constexpr bool is_function() const { return tag() == Tag::kFunction; }
  constexpr bool is_coroutine() const { return tag() == Tag::kCoroutine; }
  constexpr bool is_object() const { return tag() >= Tag::kString; }

  // These do not check the tag.
  constexpr Fixed number() const { return Fixed::from_raw(static_cast<int64_t>(bits_) >> 32); }
  constexpr Whole whole() const { return Whole(number()); }
  String* string() const { return untag<String>(Tag::kString); }
  Table* table() const { return untag<Table>(Tag::kTable); }
  Closure* closure() const { return untag<Closure>(Tag::kFunction); }
  Coroutine* coroutine() const { return untag<Coroutine>(Tag::kCoroutine); }
  Box* box() const { return untag<Box>(Tag::kBox); }
  void* object() const { return untag<void>(tag()); }

  friend constexpr bool operator==(Value a, Value b) { return a.bits_ == b.bits_; }

 private:
  static constexpr uint64_t kTagMask = 15;

  static constexpr uint64_t bits_of(Tag tag) { return static_cast<uint64_t>(tag); }

  Value(void* object, Tag tag) : bits_(reinterpret_cast<uintptr_t>(object) + bits_of(tag)) {}

  template <typename Object>
  Object* untag(Tag tag) const {
    return reinterpret_cast<Object*>(static_cast<uintptr_t>(bits_ - bits_of(tag)));
  }

  uint64_t bits_ = 0;
};

inline constexpr Value nil;

// For so few values that a call of `memmove`, or a vectorised loop, would take longer to start. If
// the two overlap, `to` comes first.
[[gnu::always_inline]] inline void copy_few(std::span<const Value> from, Value* to) {
  CW_SHORT_LOOP
  for (const Value value : from) {
    *to++ = value;
  }
}

// What `type()` says.
inline Name type_of(Value value) {
  // In the order of Tag.
  static constexpr Name kNames[] = {Name::kNil,     Name::kBoolean, Name::kNumber,
                                    Name::kBoolean, Name::kString,  Name::kFunction,
                                    Name::kThread,  Name::kNil,     Name::kTable};
  return kNames[static_cast<size_t>(value.tag())];
}

inline std::string_view type_name(Value value) { return kRuntimeNames[index_of(type_of(value))]; }

// The value as a number, a numeric string converted; otherwise nil.
[[gnu::pure]] Value coerce_to_number(Value value);

}  // namespace cw::lua
