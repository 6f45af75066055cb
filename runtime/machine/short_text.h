// Text of bounded size that lives where it is declared: paths, names and messages.
//
// What does not fit is dropped, so choose the capacity to hold the longest text that matters.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace cw::machine {

// Unlike `substr`, this needs nothing from the C++ library at run time.
constexpr std::string_view first_part(std::string_view text, size_t most) {
  text.remove_suffix(text.size() - std::min(text.size(), most));
  return text;
}

template <size_t kCapacity>
class ShortText {
 public:
  constexpr ShortText() = default;

  // Joins text, characters and numbers.
  template <typename... Parts>
  static constexpr ShortText of(const Parts&... parts) {
    ShortText text;
    (text.append(parts), ...);
    return text;
  }

  constexpr void append(char character) {
    if (size_ < kCapacity) characters_[size_++] = character;
  }

  constexpr void append(std::string_view text) {
    for (const char character : text) {
      append(character);
    }
  }

  constexpr void append(size_t number) {
    if (number >= 10) append(number / 10);
    append(static_cast<char>('0' + number % 10));
  }

  constexpr void append_hex(uint64_t number, int32_t digits) {
    for (int32_t shift = 4 * (digits - 1); shift >= 0; shift -= 4) {
      append("0123456789abcdef"[number >> shift & 0xf]);
    }
  }

  constexpr bool empty() const { return size_ == 0; }
  constexpr std::string_view view() const { return {characters_.data(), size_}; }
  constexpr operator std::string_view() const { return view(); }
  constexpr const char* c_str() const { return characters_.data(); }

  constexpr bool operator==(const ShortText& other) const { return view() == other.view(); }

 private:
  std::array<char, kCapacity + 1> characters_{};
  size_t size_ = 0;
};

}  // namespace cw::machine
