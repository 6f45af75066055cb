// Text a word at a time. Most strings are so short that one register holds them, and they can then
// be joined, hashed and compared with no loop and no store. The first byte is the lowest.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace cw::lua {

inline constexpr size_t kWordSize = sizeof(uint64_t);
inline constexpr size_t kByteBits = 8;

// It may read past the end of the text, into the padding of its string.
inline uint64_t word_at(std::string_view text, size_t at) {
  uint64_t word = 0;
  std::memcpy(&word, text.data() + at, sizeof word);
  return word;
}

inline void store_word(char* to, uint64_t word) { std::memcpy(to, &word, sizeof word); }

// A text's size and, if it fits in a word, its bytes, which zeros pad.
struct TextStart {
  uint64_t word = 0;
  uint64_t size = 0;

  bool fits_in_word() const { return size <= kWordSize; }

  // Only the size is right if the two do not fit in a word.
  void append(TextStart more) {
    word |= more.word << (size % kWordSize * kByteBits);
    size += more.size;
  }
};

}  // namespace cw::lua
