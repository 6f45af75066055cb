// What the compiler writes for one cart, besides its functions.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "runtime/lua/call.h"
#include "runtime/lua/string.h"
#include "runtime/lua/value.h"

namespace cw::lua {

// A place in the cart's source. Names are indices into Chunk::texts, whose first is empty.
struct Site {
  uint32_t number;
  uint32_t line;  // Zero in the hidden main loop.
  uint32_t file;
  uint32_t function;
  uint32_t first_operand;  // Such as "global 'x'".
  uint32_t second_operand;
  uint32_t inlined_at;  // The site of the call that has no frame of its own, or else zero.
};

// Unlike std::string_view, an array of these costs the C++ compiler next to nothing.
struct Text {
  const char* bytes;
  uint32_t size;

  operator std::string_view() const { return {bytes, size}; }
};

struct Chunk {
  // The literals. The first `name_count` are the names, of which the runtime's own come first.
  std::span<const String* const> strings;
  uint32_t name_count;
  const SingleBytes* single_bytes;
  // These two are roots.
  std::span<Value> constants;
  std::span<Global> globals;
  // The slots of the table of globals, for a cart that has one.
  std::span<Value> environment;

  // By function number: the entry that returns a tail call rather than make it, if there is one.
  std::span<const Entry> bouncing_entries;
  std::span<const Site> sites;  // In order of their numbers.
  std::span<const Text> texts;  // P8SCII, but for file names, which are UTF-8.

  void (*measure_frames)();                   // See stack.h.
  void (*transfer_typed_globals)(Transfer&);  // Those that are in none of the arrays above.
  void (*reset)();                            // Makes the constant functions and the environment.
  Entry main;
};

inline const Chunk*& running_chunk = state.cart.chunk;

inline Value string_of(Name name) { return value_of(*running_chunk->strings[index_of(name)]); }

}  // namespace cw::lua
