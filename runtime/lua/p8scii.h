// P8SCII, the console's one-byte character set, and the Unicode forms that stand for it in text
// carts, the clipboard and printh.
//
// Bytes 0, tab, newline, carriage return and printable ASCII stand for themselves. Decoding never
// fails: what is not a glyph's Unicode form passes through as its raw bytes, as on the console.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace cw::lua {

// The longest Unicode form, in bytes of UTF-8.
inline constexpr size_t kMaxGlyphUtf8Size = 7;

// Points into static storage.
std::string_view glyph_to_utf8(uint8_t glyph);

struct DecodedGlyph {
  uint8_t glyph;
  size_t size;  // Bytes of UTF-8 consumed; at least 1.
};

// Decodes the glyph that starts `utf8`, which must not be empty.
DecodedGlyph decode_glyph(std::string_view utf8);

std::string p8scii_to_utf8(std::string_view p8scii);
std::string utf8_to_p8scii(std::string_view utf8);

}  // namespace cw::lua
