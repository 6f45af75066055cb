// What an instruction may do besides read its operands and write its results.
//
// This decides both whether an instruction can be dropped and whether two can change places.
#pragma once

#include <cstdint>

namespace cw::ir {

using Effects = uint16_t;

namespace effect {

inline constexpr Effects kReadsTables = 1 << 0;
inline constexpr Effects kWritesTables = 1 << 1;
inline constexpr Effects kReadsVariables = 1 << 2;  // Globals and boxes.
inline constexpr Effects kWritesVariables = 1 << 3;
inline constexpr Effects kReadsMachine = 1 << 4;
inline constexpr Effects kWritesMachine = 1 << 5;
inline constexpr Effects kCharges = 1 << 6;
inline constexpr Effects kSeesClock = 1 << 7;
inline constexpr Effects kRaises = 1 << 8;
inline constexpr Effects kAllocates = 1 << 9;
// Uses state that all calls share: lua::spill, lua::builtin_frame or the function's own Frame.
inline constexpr Effects kUsesScratch = 1 << 10;
inline constexpr Effects kRunsLua = 1 << 11;

inline constexpr Effects kAnything = (kRunsLua << 1) - 1;
inline constexpr Effects kReads = kReadsTables | kReadsVariables | kReadsMachine | kSeesClock;
inline constexpr Effects kWrites = kWritesTables | kWritesVariables | kWritesMachine;

}  // namespace effect

struct Instruction;
struct Program;

Effects effects_of(const Program& program, const Instruction& instruction);

// kRaises if the cart can go on after an error, as it does when `coresume` catches one. Otherwise
// nothing, since no code will see the state that an error leaves.
Effects caught_errors(const Program& program);

// Whether a cart could tell that something with these effects had been left out.
constexpr bool are_observable(Effects effects) {
  return (effects & (effect::kWrites | effect::kCharges | effect::kRaises)) != 0;
}

// Whether a cart could tell in which order the two had run.
bool must_keep_order(Effects first, Effects second);

}  // namespace cw::ir
