// What a value may be at run time: a set of kinds, and which tables, functions and strings.
//
// Every operand carries one. Lowering says "anything"; opt/inference narrows that, and no later
// stage may assume more than it says. A type with no kinds belongs to code that never runs.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <unordered_map>
#include <vector>

namespace cw::ir {

using Kinds = uint16_t;

namespace kind {

inline constexpr Kinds kNil = 1 << 0;
inline constexpr Kinds kFalse = 1 << 1;
inline constexpr Kinds kTrue = 1 << 2;
inline constexpr Kinds kWhole = 1 << 3;
inline constexpr Kinds kFraction = 1 << 4;
inline constexpr Kinds kString = 1 << 5;
inline constexpr Kinds kTable = 1 << 6;
inline constexpr Kinds kFunction = 1 << 7;
inline constexpr Kinds kCoroutine = 1 << 8;
inline constexpr Kinds kBox = 1 << 9;

inline constexpr Kinds kBoolean = kFalse | kTrue;
inline constexpr Kinds kNumber = kWhole | kFraction;
inline constexpr Kinds kNumeric = kNumber | kString;  // What arithmetic may accept.
inline constexpr Kinds kFalsy = kNil | kFalse;
inline constexpr Kinds kScalar = kNil | kBoolean | kNumber | kString;
inline constexpr Kinds kAny = kScalar | kTable | kFunction | kCoroutine | kBox;
inline constexpr Kinds kTruthy = kAny & ~kFalsy;

}  // namespace kind

// An abstract object: it stands for all the tables or functions that come from one place, or for
// one string.
struct Object {
  enum class Origin : uint8_t {
    kConstructor,   // `index` is into Program::constructors.
    kEnvironment,   // The table of globals.
    kBuiltinTable,  // Made by a builtin. One run of inference numbers the calls.
    kStandIn,       // Made by an Op::kStandIn, numbered in the same way.
    kFunction,      // Into Program::functions.
    kBuiltin,       // Into builtins().
    kAllIterator,   // Made by a call of `all`, numbered in the same way.
    kString,        // A text that one run of inference has numbered.
  };

  Origin origin;
  uint32_t index = 0;

  friend auto operator<=>(const Object&, const Object&) = default;
};

struct ObjectHash {
  size_t operator()(Object object) const {
    return size_t{object.index} * 8 + static_cast<size_t>(object.origin);
  }
};

// Sets of objects, interned, so that a type is four small numbers and compares in one step.
class ObjectSets {
 public:
  using Id = uint32_t;
  static constexpr Id kEmpty = 0;

  ObjectSets() { intern({}); }

  // `objects` is sorted.
  Id intern(std::vector<Object> objects);
  Id only(Object object);
  Id unite(Id a, Id b) {
    if (b == kEmpty || a == b) return a;
    return a == kEmpty ? b : unite_distinct(a, b);
  }
  bool overlap(Id a, Id b) const;
  // Stays valid as sets are added.
  std::span<const Object> operator[](Id id) const { return *sets_[id]; }

 private:
  Id unite_distinct(Id a, Id b);

  std::map<std::vector<Object>, Id> ids_;
  std::vector<const std::vector<Object>*> sets_;
  std::unordered_map<Object, Id, ObjectHash> singletons_;
  std::unordered_map<uint64_t, Id> unions_;
};

struct Type {
  Kinds kinds = 0;
  // Only inference fills these in, and they mean nothing until it has.
  ObjectSets::Id tables = ObjectSets::kEmpty;
  ObjectSets::Id functions = ObjectSets::kEmpty;
  ObjectSets::Id strings = ObjectSets::kEmpty;  // If it is empty, a string may be any.

  bool may_be_any_string() const { return may_be(kind::kString) && strings == ObjectSets::kEmpty; }
  bool may_be(Kinds some) const { return (kinds & some) != 0; }
  bool is_within(Kinds all) const { return (kinds & ~all) == 0; }
  // The same, but false for code that never runs.
  bool is_surely(Kinds all) const { return kinds != 0 && is_within(all); }

  Type only(Kinds kept) const {
    return {static_cast<Kinds>(kinds & kept),
            (kept & kind::kTable) != 0 ? tables : ObjectSets::kEmpty,
            (kept & kind::kFunction) != 0 ? functions : ObjectSets::kEmpty,
            (kept & kind::kString) != 0 ? strings : ObjectSets::kEmpty};
  }
  Type without(Kinds removed) const { return only(static_cast<Kinds>(~removed)); }

  friend bool operator==(const Type&, const Type&) = default;
};

}  // namespace cw::ir
