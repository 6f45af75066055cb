// The model column of a builtin's declaration: what the builtin does with tables, functions and
// coroutines, as type inference needs to know it. compiler/opt/builtin_models.cpp spells each out.
#pragma once

#include <cstdint>

namespace cw::lib {

enum class Model : uint8_t {
  // The column was left out. A signature of numbers and booleans says all that there is to say.
  // With any other, inference assumes nothing: it gives up on a cart that may call the builtin.
  kUndeclared,

  // It takes and returns only numbers, and takes long enough to be worth moving out of a loop.
  kSlowArithmetic,

  // It keeps no argument, calls nothing but `__tostring`, and returns no table, function or
  // coroutine.
  kScalars,
  // These promise the same, never take a table's length, and say more about the result.
  kWholeIfAllAre,
  kWholeIfEitherIs,
  kString,
  kTypeName,
  kNumberOrNothing,
  kSubstring,
  kBytes,

  // Each of the rest describes the builtin that it is named after.
  kAdd,
  kDel,
  kDeli,
  kCount,
  kRnd,
  kPack,
  kUnpack,
  kSplit,
  kLs,
  kRawGet,
  kRawSet,
  kSetMetatable,
  kGetMetatable,

  kAll,
  kForeach,
  kPairs,
  kIpairs,
  kNext,
  kInext,

  kSelect,
  kAssert,
  kCocreate,
  kCoresume,
  kYield,
  kMenuItem,
};

}  // namespace cw::lib
