// Where the cart is, and runtime errors.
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
  uint32_t site;  // The number of one of Chunk::sites. Zero is nowhere.
};

// The frame to hand to a callee.
inline const Frame* at(Frame& frame, uint32_t site) {
  frame.site = site;
  return &frame;
}

// The call of the builtin that is running. It is set for those whose effects are kRaises or more.
inline const Frame*& builtin_frame = state.cart.builtin_frame;

// A builtin that is a coroutine's body has no frame.
inline Frame builtin_site() { return builtin_frame != nullptr ? *builtin_frame : Frame{}; }

// An error in a builtin.
[[noreturn, gnu::cold]] void raise(std::string_view message);
// The same with any value as the message, which `coresume` returns with no position added.
[[noreturn, gnu::cold]] void raise_value(Value message);
// "bad argument #1 to 'f' (table expected, got nil)".
[[noreturn, gnu::cold]] void raise_bad_argument(int position, std::string_view builtin,
                                                std::string_view expected, Value got);

inline constexpr std::string_view kOutOfMemory = "out of memory";

[[noreturn, gnu::cold]] void raise_out_of_memory(const Frame* frame = nullptr);
// The same, where the console would have had room. A full arena stops the cart even in a coroutine:
// few carts look at what `coresume` returns, so the game would go on, and be wrong.
[[noreturn, gnu::cold]] void raise_out_of_pages(const Frame* frame = nullptr);

[[noreturn, gnu::cold]] void raise_at(Frame frame, std::string_view message);
[[noreturn, gnu::cold]] void raise_comparison(Frame frame, Value a, Value b);
[[noreturn, gnu::cold]] void raise_arithmetic(Frame frame, Value a, Value b);

enum class Attempt : uint8_t { kIndex, kCall, kArithmetic, kConcatenate, kLength };

inline constexpr uint32_t kUnnamedOperand = 2;

// "attempt to index field 'pos' (a nil value)". `operand` says which of the site's is to blame.
[[noreturn, gnu::cold]] void raise_type_error(Frame frame, Attempt attempt, Value culprit,
                                              uint32_t operand = 0);

// Reached only if the compiler wrongly proved that the place could not be.
[[noreturn, gnu::cold]] void raise_unreachable();

// A line for each frame, innermost first: "  in move (game.p8:40)\n".
String* traceback(const Frame* frame);

}  // namespace cw::lua
