// What the compiler writes for one cart, besides its functions.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "runtime/lua/call.h"
#include "runtime/lua/string.h"
#include "runtime/lua/value.h"

namespace cw::lua {

// A place in the cart's source that an error or a traceback may name. `file`, `function` and the
// operands are indices into Chunk::texts, where index 0 is the empty text.
struct Site {
  uint32_t number;
  uint32_t line;  // Zero in the hidden main loop.
  uint32_t file;
  uint32_t function;
  uint32_t first_operand;  // Such as "global 'x'".
  uint32_t second_operand;
  uint32_t inlined_at;  // In inlined code, the site of the call that was inlined. Otherwise zero.
};

// An array of these compiles much faster than one of std::string_view.
struct Text {
  const char* bytes;
  uint32_t size;

  operator std::string_view() const { return {bytes, size}; }
};

struct Chunk {
  // The cart's string literals. The first `name_count` are indexed by Name (see names.h).
  std::span<const String* const> strings;
  uint32_t name_count;
  const SingleBytes* single_bytes;
  // These two are roots of the collector.
  std::span<Value> constants;
  std::span<Global> globals;
  // The slots of the table of globals, for a cart that has one.
  std::span<Value> environment;

  // By function number: the entry point that returns its tail calls to `land` instead of making
  // them (see call.h), or null.
  std::span<const Entry> bouncing_entries;
  std::span<const Site> sites;  // In order of their numbers.
  std::span<const Text> texts;  // P8SCII, but for file names, which are UTF-8.

  void (*measure_frames)();                   // See stack.h.
  void (*transfer_typed_globals)(Transfer&);  // For the globals that are not in `globals`.
  void (*reset)();                            // Makes the constant functions and the environment.
  Entry main;
};

inline const Chunk*& running_chunk = state.cart.chunk;

inline Value string_of(Name name) { return value_of(*running_chunk->strings[index_of(name)]); }

}  // namespace cw::lua
