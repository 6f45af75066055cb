// The call stack as Lua sees it, and runtime errors.
//
// Each call hands its callee a Frame on the native stack, so the frames form a list from the
// innermost outward, and cost nothing where the C++ compiler sees that no one reads them. An error
// reads the list for its traceback and then abandons the fiber: nothing is unwound.
#pragma once

#include <cstdint>
#include <string_view>

#include "runtime/lua/state.h"
#include "runtime/lua/value.h"

namespace cw::lua {

struct Frame {
  const Frame* caller;
  uint32_t site;  // The number of one of Chunk::sites, or zero for no place.
};

// The frame to hand to a callee.
inline const Frame* at(Frame& frame, uint32_t site) {
  frame.site = site;
  return &frame;
}

// The frame of the call to the running builtin. It is set only for builtins that may raise an error
// or call Lua code.
inline const Frame*& builtin_frame = state.cart.builtin_frame;

// A builtin that is a coroutine's body has no frame.
inline Frame builtin_site() { return builtin_frame != nullptr ? *builtin_frame : Frame{}; }

// Raises an error from inside a builtin.
[[noreturn, gnu::cold]] void raise(std::string_view message);
// The same with any value as the message, which `coresume` returns with no position added.
[[noreturn, gnu::cold]] void raise_value(Value message);
// "bad argument #1 to 'f' (table expected, got nil)".
[[noreturn, gnu::cold]] void raise_bad_argument(int position, std::string_view builtin,
                                                std::string_view expected, Value got);

inline constexpr std::string_view kOutOfMemory = "out of memory";

[[noreturn, gnu::cold]] void raise_out_of_memory(const Frame* frame = nullptr);
// "Out of memory" because no page is left, and not because the cart passed its limit. With an arena
// this stops the cart even inside a coroutine: few carts check what `coresume` returns, so the game
// would silently go wrong.
[[noreturn, gnu::cold]] void raise_out_of_pages(const Frame* frame = nullptr);

[[noreturn, gnu::cold]] void raise_at(Frame frame, std::string_view message);
[[noreturn, gnu::cold]] void raise_comparison(Frame frame, Value a, Value b);
[[noreturn, gnu::cold]] void raise_arithmetic(Frame frame, Value a, Value b);

enum class Attempt : uint8_t { kIndex, kCall, kArithmetic, kConcatenate, kLength };

inline constexpr uint32_t kUnnamedOperand = 2;

// "attempt to index field 'pos' (a nil value)". `operand` chooses which of the site's two operands
// to name.
[[noreturn, gnu::cold]] void raise_type_error(Frame frame, Attempt attempt, Value culprit,
                                              uint32_t operand = 0);

// Placed where the compiler proved that control cannot come. Reaching it is a compiler bug.
[[noreturn, gnu::cold]] void raise_unreachable();

// A line for each frame, innermost first: "  in move (game.p8:40)\n".
String* traceback(const Frame* frame);

}  // namespace cw::lua
