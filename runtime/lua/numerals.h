// Numbers as text, by the console's rules.
#pragma once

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

  // The same text, and much quicker for a whole number.
  [[gnu::const]] static TextStart start_of(Fixed number);

  std::string_view text() const { return {characters_ + start_, kLongest - start_}; }

 private:
  static constexpr size_t kLongest = sizeof("-32767.9999") - 1;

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
