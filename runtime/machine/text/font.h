// The built-in font, as bitmaps that depend on no machine state.
#pragma once

#include <array>
#include <cstdint>

namespace cw::machine::text {

inline constexpr int32_t kGlyphSize = 8;
inline constexpr int32_t kFontHeight = 6;
// The rows of the built-in font that have any ink.
inline constexpr int32_t kInkedRows = 5;
inline constexpr int32_t kNarrowAdvance = 4;
inline constexpr int32_t kWideAdvance = 8;
inline constexpr uint8_t kFirstPrintable = 16;
inline constexpr uint8_t kFirstWide = 128;

// 8 by 8 pixels: a byte a row, the top row lowest, and bit 0 of a row at the left.
using Bitmap = uint64_t;

constexpr bool is_lit(Bitmap bitmap, int32_t x, int32_t y) {
  return (bitmap >> (y * kGlyphSize + x) & 1) != 0;
}

extern const std::array<Bitmap, 256 - kFirstPrintable> kBuiltinBitmaps;

// The narrow characters again, with a nibble for each pixel. None has ink in its fourth column.
struct alignas(16) NarrowCoverage : std::array<uint16_t, kGlyphSize> {};
extern const std::array<NarrowCoverage, kFirstWide - kFirstPrintable> kNarrowCoverages;

// Blank for the control codes.
inline Bitmap builtin_bitmap(uint8_t character) {
  return character < kFirstPrintable ? 0 : kBuiltinBitmaps[character - kFirstPrintable];
}

constexpr int32_t builtin_advance(uint8_t character) {
  return character < kFirstWide ? kNarrowAdvance : kWideAdvance;
}

}  // namespace cw::machine::text
