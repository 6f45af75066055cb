// Names: the string keys that are known before the cart runs, such as the `x` of `p.x`.
//
// The compiler numbers every string that the cart uses as a constant key. A table keeps such keys
// in slots, found through its shape; all other strings go to its hash part. The names that the
// runtime itself looks up have the same numbers in every cart.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace cw::lua {

enum class Name : uint16_t {
  kNone,
  kIndex,
  kNewIndex,
  kCall,
  kLength,
  kEqual,
  kLess,
  kLessEqual,
  kConcat,
  kNegate,
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kFloorDivide,
  kModulo,
  kPower,
  kAnd,
  kOr,
  kXor,
  kNot,
  kShiftLeft,
  kShiftRight,
  kShiftRightLogical,
  kRotateLeft,
  kRotateRight,
  kPeek,
  kPeek2,
  kPeek4,
  kToString,
  kPairs,
  kIpairs,
  kMetatable,
  kMode,
  kN,
  // Not keys, but strings that builtins return often.
  kNil,
  kBoolean,
  kNumber,
  kString,
  kTable,
  kFunction,
  kThread,
  kSuspended,
  kRunning,
  kNormal,
  kDead,
};

inline constexpr std::string_view kRuntimeNames[] = {
    "",          "__index",    "__newindex", "__call",   "__len",       "__eq",     "__lt",
    "__le",      "__concat",   "__unm",      "__add",    "__sub",       "__mul",    "__div",
    "__idiv",    "__mod",      "__pow",      "__and",    "__or",        "__xor",    "__not",
    "__shl",     "__shr",      "__lshr",     "__rotl",   "__rotr",      "__peek",   "__peek2",
    "__peek4",   "__tostring", "__pairs",    "__ipairs", "__metatable", "__mode",   "n",
    "nil",       "boolean",    "number",     "string",   "table",       "function", "thread",
    "suspended", "running",    "normal",     "dead",
};

static_assert(std::size(kRuntimeNames) == static_cast<size_t>(Name::kDead) + 1);

// A shape has an entry for every name, so their number is bounded. Further keys are plain strings.
inline constexpr uint32_t kMaxNames = 1024;

constexpr uint32_t index_of(Name name) { return static_cast<uint32_t>(name); }

}  // namespace cw::lua
