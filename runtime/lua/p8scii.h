// P8SCII, the console's one-byte character set, and the Unicode forms that stand for it in text
// carts, the clipboard and printh.
//
// Bytes 0, tab, newline, carriage return and printable ASCII stand for themselves. Decoding never
// fails: what is not a glyph's Unicode form passes through as its raw bytes, as on the console.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#if __STDC_HOSTED__
#include <string>
#endif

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

// These are for the compiler and the players. They are inline so that the runtime library does not
// depend on `operator new`.
#if __STDC_HOSTED__

inline std::string p8scii_to_utf8(std::string_view p8scii) {
  std::string utf8;
  utf8.reserve(p8scii.size());
  for (const char glyph : p8scii) {
    utf8 += glyph_to_utf8(static_cast<uint8_t>(glyph));
  }
  return utf8;
}

inline std::string utf8_to_p8scii(std::string_view utf8) {
  std::string p8scii;
  p8scii.reserve(utf8.size());
  while (!utf8.empty()) {
    const DecodedGlyph decoded = decode_glyph(utf8);
    p8scii += static_cast<char>(decoded.glyph);
    utf8.remove_prefix(decoded.size);
  }
  return p8scii;
}

#endif

}  // namespace cw::lua
