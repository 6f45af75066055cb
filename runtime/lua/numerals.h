// Numbers as text, by the console's rules.
#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string_view>

#include "runtime/lua/fixed.h"
#include "runtime/lua/text_words.h"

namespace cw::lua {

// A number as `..`, `print` and `tostr` write it: at most four decimals.
class Numeral {
 public:
  explicit Numeral(Fixed number);

  static TextStart start_of(Fixed number) {
    if (!number.is_whole()) return Numeral(number).start();
    const TextStart digits = digits_of(magnitude_of(number) >> Fixed::kFractionBits);
    if (number.raw() >= 0) return digits;
    return {digits.word << kByteBits | '-', digits.size + 1};
  }

  std::string_view text() const { return {characters_ + start_, kLongest - start_}; }

 private:
  static constexpr size_t kLongest = sizeof("-32767.9999") - 1;

  // For at most five digits. It has no branch, since their number is seldom predictable.
  static TextStart digits_of(uint32_t whole) {
    constexpr size_t kMostDigits = 5;
    constexpr uint64_t kZeros = 0x3030303030;
    // Each half has two digits, and both are divided by ten at once.
    const uint32_t pairs = (whole / 100 - whole / 10000 * 100) | whole % 100 << 16;
    const uint32_t tens = pairs * 103 >> 10 & 0x000f000f;
    const uint64_t last_four = tens | (pairs - tens * 10) << kByteBits;
    const uint64_t digits = whole / 10000 | last_four << kByteBits;
    constexpr uint64_t kInLastDigit = uint64_t{1} << ((kMostDigits - 1) * kByteBits);
    const size_t leading_zeros = std::countr_zero(digits | kInLastDigit) / kByteBits;
    return {(digits | kZeros) >> (leading_zeros * kByteBits), kMostDigits - leading_zeros};
  }

  TextStart start() const;
  void prepend(char character) { characters_[--start_] = character; }

  char characters_[kLongest];
  size_t start_ = kLongest;
};

// Reads a string as `tonum` and arithmetic do: a signed decimal, hex or binary numeral between
// optional blanks. The value is truncated toward zero, and wraps.
std::optional<Fixed> parse_number(std::string_view text);

// 0-15, or nothing.
std::optional<uint32_t> hex_digit(char character);

}  // namespace cw::lua
