// Immutable byte strings, all interned, so that equal strings are one object.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "runtime/lua/heap.h"
#include "runtime/lua/names.h"

namespace cw::lua {

class String {
 public:
  static String* from(std::string_view text);
  static String* from_byte(uint8_t byte) { return single_bytes_[byte]; }

  // To build a string in place: reserve it, fill `bytes()`, and use only what `intern()` returns.
  // At least seven zero bytes follow it, so it can be read and written a word at a time.
  static String* reserve(size_t size) {
    auto* string =
        static_cast<String*>(heap::allocate(CellKind::kBytes, sizeof(String) + size + 7));
    string->size_ = static_cast<uint32_t>(size);
    return string;
  }
  String* intern();

  char* bytes() { return reinterpret_cast<char*>(this + 1); }
  uint32_t size() const { return size_; }
  std::string_view text() const { return {reinterpret_cast<const char*>(this + 1), size_}; }
  // The same on every target.
  uint32_t hash() const { return hash_; }

  Name name() const { return name_; }
  void set_name(Name name) { name_ = name; }

  // Forgets every string, and makes the one-byte ones afresh.
  static void reset_all();
  // During a collection: keeps the one-byte strings, then forgets the strings not marked.
  static void mark_permanent();
  static void forget_unmarked();

 private:
  static inline String* single_bytes_[256];

  uint32_t size_;
  uint32_t hash_;
  Name name_;
};

}  // namespace cw::lua
