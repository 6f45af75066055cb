// Tells the kinds of cart file apart by their content.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace cw::cart {

enum class Format : uint8_t {
  kP8,
  kLua,
  kPng,
  kClipboard,  // A PNG cart in hexadecimal, between [cart] and [/cart].
  kRom,
  kTinyRom,  // Only a code area.
};

// Throws CartError, naming `path` and saying what the file seems to be, if it is none of them.
Format identify(std::string_view bytes, const std::string& path);

// Text from a cart, made safe to show: valid UTF-8 with no control characters.
std::string printable(std::string_view text);

// Only ASCII letters change.
std::string lower_case(std::string text);

}  // namespace cw::cart
