// Immutable byte strings. They are interned, so equal strings are one object.
//
// The exception is a "draft": a string that is still being built or edited. It is mutable and not
// interned, so only its one owner may refer to it until `intern()` is called.
//
// A draft may have skipped some bytes at its front, so that `s=sub(s,2)` copies nothing.
//
// A cart's own strings, and all those of one byte, are literals: constants that the compiler writes
// out with their hashes, and which a small machine keeps in flash.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "runtime/lua/golden_ratio.h"
#include "runtime/lua/heap.h"
#include "runtime/lua/names.h"
#include "runtime/lua/target.h"
#include "runtime/lua/text_words.h"

namespace cw::lua {

class String {
 public:
  // Zeros pad every string, so that it can be read and written a word at a time.
  static constexpr size_t kPadding = kWordSize - 1;

  // These make the header of a Literal.
  constexpr String() = default;
  constexpr String(uint32_t size, uint32_t hash, Name name = Name::kNone)
      : size_(size), hash_(hash), name_(name), is_literal_(true) {}

  static String* from(std::string_view text);
  // For a part of a string's text, which may therefore be read a word at a time.
  static String* from_part(std::string_view part);
  // For a text that fits in a word.
  static String* from_word(TextStart text);
  static String* from_byte(uint8_t byte);
  // As `..` writes it.
  static String* from_number(Fixed number);

  // To build a string in place: reserve a draft, fill `bytes()`, and use only what `intern()`
  // returns. A draft may grow by `spare` bytes.
  static String* reserve(size_t size, size_t spare = 0) {
    auto* string = static_cast<String*>(
        heap::allocate(CellKind::kString, sizeof(String) + size + spare + kPadding));
    string->size_ = static_cast<uint32_t>(size);
    string->hash_ = static_cast<uint32_t>(spare);
    string->skipped_ = 0;  // The cell is zeroed, but the C++ compiler does not know that.
    return string;
  }
  String* intern();

  bool is_draft() const { return (hash_ & kInterned) == 0; }
  bool is_literal() const { return is_literal_; }
  uint32_t capacity() const { return size_ + hash_; }  // Of a draft.
  bool can_grow(size_t bytes) const { return is_draft() && bytes <= hash_; }
  // Returns where the new bytes go.
  char* grow(size_t more) {
    char* const end = bytes() + size_;
    hash_ -= static_cast<uint32_t>(more);
    size_ += static_cast<uint32_t>(more);
    return end;
  }

  // For a draft: keeps only `kept`, which is a part of its text.
  void trim(std::string_view kept);

  // Drops bytes from the front of a draft, with no copy. False if it cannot, or if what is left
  // would fit in a word.
  bool skip(uint32_t count) {
    if (kSmallMachine || !is_draft() || count > UINT8_MAX - uint32_t{skipped_} ||
        count + kWordSize >= size_)
      return false;
    skipped_ += count;
    size_ -= count;
    return true;
  }

  char* bytes() { return const_cast<char*>(text().data()); }
  uint32_t size() const { return size_; }
  std::string_view text() const {
    return {unskipped_text().data() + (kSmallMachine ? 0 : skipped_), size_};
  }
  // Quicker, for a string that is interned or fits in a word.
  std::string_view unskipped_text() const {
    return {reinterpret_cast<const char*>(this + 1), size_};
  }
  TextStart start() const { return {word_at(unskipped_text(), 0), size_}; }
  Name name() const { return name_; }

  // Most comparisons are of one character, as in `c>="0"`, or are decided by the first.
  bool precedes(const String* other) const {
    const auto first = static_cast<uint8_t>(*unskipped_text().data());
    const auto others_first = static_cast<uint8_t>(*other->unskipped_text().data());
    if (first != others_first) return first < others_first;
    return this != other && text() < other->text();
  }

  // Both hashes are the same on every target. `key_hash` places a key in a table, so it decides the
  // order of `pairs` and must never change. `hash` is for interning. They differ only for a long
  // string, where `hash` is quicker to compute.
  uint32_t hash() const { return hash_; }
  uint32_t key_hash() const { return is_long() ? hash_in_series(text()) : hash_; }
  bool is_long() const { return size_ >= kLong; }
  // `padded` is followed by kPadding zeros.
  static uint32_t hash_of(std::string_view padded);
  static constexpr uint32_t hash_of_byte(uint8_t byte) { return finish_hash(mix_hash(1, byte)); }

 private:
  static constexpr size_t kLong = 96;
  static constexpr uint32_t kInterned = uint32_t{1} << 31;

  static constexpr uint64_t mix_hash(uint64_t hash, uint64_t word) {
    return ((hash << 29 | hash >> 35) ^ word) * kGoldenRatio64;
  }
  static constexpr uint32_t finish_hash(uint64_t hash) {
    return static_cast<uint32_t>((hash ^ hash >> 32) * kGoldenRatio64 >> 32) | kInterned;
  }

  [[gnu::pure]] static uint32_t hash_in_series(std::string_view padded);

  static String* new_from_word(TextStart text, uint32_t hash);
  String* become_interned(uint32_t hash);

  uint32_t size_ = 0;
  uint32_t hash_ = 0;  // Has kInterned set. A draft keeps its spare capacity here instead.
  Name name_ = Name::kNone;
  bool is_literal_ = false;
  uint8_t skipped_ = 0;  // How far after the header the text starts.
};

// Dropping `const` is safe, since nothing writes to an interned string.
inline Value value_of(const String& literal) { return const_cast<String*>(&literal); }

template <size_t kSize>
struct alignas(heap::kGranule) Literal {
  String string;
  char bytes[kSize == 0 ? kWordSize : kSize + String::kPadding];

  [[gnu::always_inline]] Value value() const { return value_of(string); }
};

// The 256 strings of one byte. Each cart has its own copy, since a string stores its Name.
struct SingleBytes {
  struct Named {
    uint8_t byte;
    Name name;
  };

  constexpr SingleBytes(std::initializer_list<Named> names) {
    for (uint32_t byte = 0; byte <= UINT8_MAX; ++byte) {
      of[byte] = {{1, String::hash_of_byte(static_cast<uint8_t>(byte))}, {static_cast<char>(byte)}};
    }
    for (const Named& named : names) {
      of[named.byte].string = {1, String::hash_of_byte(named.byte), named.name};
    }
  }

  Literal<1> of[UINT8_MAX + 1] = {};
};

inline String* String::from_byte(uint8_t byte) {
  const String& string = state.cart.single_bytes->of[byte].string;
  // With these facts, code that goes on to read the string has nothing to test.
  if (string.size_ != 1) __builtin_unreachable();
  return static_cast<String*>(__builtin_assume_aligned(&string, heap::kGranule));
}

}  // namespace cw::lua
