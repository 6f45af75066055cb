// What the console charges for Lua, in cycles. The console runs Lua 5.2's bytecode, so each figure
// is the cost of a bytecode instruction. An operand that is a local or a constant costs nothing.
#pragma once

#include <cstdint>
#include <optional>

#include "runtime/lua/fixed.h"
#include "runtime/lua/names.h"

namespace cw::ir::cost {

inline constexpr int32_t kInstruction = 2;  // Any but those below.
inline constexpr int32_t kMove = 1;         // A local, a number or a string into a register.

// `right` is the second operand, if that is a constant.
constexpr int32_t of_operator(lua::Name event, std::optional<Fixed> right) {
  switch (event) {
    case lua::Name::kMultiply:
    case lua::Name::kDivide:
    case lua::Name::kFloorDivide:
    case lua::Name::kModulo:
      return kInstruction;
    case lua::Name::kPower:
      return right && !right->is_whole() ? 32 : 16;
    default:
      return 1;
  }
}

}  // namespace cw::ir::cost
