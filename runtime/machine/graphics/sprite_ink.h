// How texels colour the screen: the draw palette, transparency, bitplane masks and, if the cart
// asks, the fill pattern, folded once a call into tables that a texel indexes.
//
// Coordinates here are screen coordinates that have already been clipped.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "runtime/machine/graphics/brush.h"
#include "runtime/machine/graphics/pixels.h"

namespace cw::machine {

inline constexpr int32_t kSpriteSide = 8;
inline constexpr int32_t kCyclesPerTexel = 2;

constexpr int32_t sprite_left(int32_t sprite) { return (sprite & 15) * kSpriteSide; }
constexpr int32_t sprite_top(int32_t sprite) { return (sprite >> 4) * kSpriteSide; }

inline constexpr auto kSpriteOffsets = [] {
  std::array<uint16_t, kSpriteCount> offsets{};
  for (int32_t sprite = 0; sprite < kSpriteCount; ++sprite) {
    offsets[sprite] = sprite_top(sprite) * kRowBytes + sprite_left(sprite) / 2;
  }
  return offsets;
}();

inline bool sprites_are_patterned() { return (ram[reg::kFillFlags] & kFillSprites) != 0; }

// Each loop is compiled twice. The general copy copes with a fill pattern and with any processor.
inline bool needs_general_ink() { return sprites_are_patterned() || !has_fast_lookup(); }

// The state that most calls find, in which the compiler knows all of an ink but its palette.
inline bool has_usual_ink() {
  return !is_remapped() && ram[reg::kBitplanes] == kAllBitplanes && !needs_general_ink();
}

// For each of 16 texels: its colour, its colour on the pattern's 1 bits, and the bits it writes.
template <typename Lanes>
struct ShadesOf {
  Lanes colours;
  Lanes second_colours;
  Lanes masks;
};

// A lane of a vector cannot be picked by a variable without storing the vector each time.
using Shades = ShadesOf<std::array<uint8_t, kVectorBytes>>;

template <bool kGeneral>
class SpriteInk {
 public:
  SpriteInk() {
    const U8x16 entries = load(&ram[reg::kDrawPalette]);
    const U8x16 readable = splat(read_mask());
    palette_.masks = as_bytes((entries & uint8_t{kAnyTransparent}) == 0) & splat(write_mask());
    palette_.colours = entries & readable;
    if (!kGeneral || !sprites_are_patterned()) return;
    const U8x16 pairs = lookup<kGeneral>(load(&ram[reg::kSecondaryPalette]), entries & 0x0f);
    palette_.colours = pairs & readable;
    palette_.second_colours = pairs >> 4 & readable;
    pattern_ = pattern_tile();
    hidden_ = (ram[reg::kFillFlags] & kFillTransparent) != 0 ? pattern_ : 0;
  }

  // Paints a word (16 pixels) from byte `at` of two rows, which may be the same row. `even` has the
  // texels for the low nibbles of the first row and then of the second, and `odd` for the high
  // nibbles. A texel of `kNoIndex` draws nothing.
  void paint_words(ptrdiff_t at, ptrdiff_t y0, ptrdiff_t y1, U8x16 even, U8x16 odd,
                   U8x16 coverage) const {
    const auto in_rows = [&](uint64_t tile) {
      return as_bytes(U64x2{tile_word(tile, at, y0), tile_word(tile, at, y1)});
    };
    const Paint<U8x16> paint = paint_for(even, odd, in_rows);
    paint_two_rows(at, y0, y1, paint.colours, paint.mask & coverage);
  }

  // The same for an octet of each of four rows, which is painted on both halves of the row's word.
  // `at` starts an octet.
  [[gnu::always_inline]] void paint_octets_twice(ptrdiff_t at, ptrdiff_t y, ptrdiff_t y_step,
                                                 U8x16 even, U8x16 odd, U8x16 coverage) const {
    const auto in_rows = [&](uint64_t tile) {
      const auto row = [&](int32_t i) { return tile_octet(tile, y + i * y_step); };
      return as_bytes(U32x4{row(0), row(1), row(2), row(3)});
    };
    const Paint<U8x16> paint = paint_for(even, odd, in_rows);
    paint_two_rows(at, y, y + y_step, doubled<0>(paint.colours), doubled<0>(paint.mask) & coverage);
    paint_two_rows(at, y + 2 * y_step, y + 3 * y_step, doubled<2>(paint.colours),
                   doubled<2>(paint.mask) & coverage);
  }

  // The same for a vector (32 pixels) of one row.
  void paint_vector(ptrdiff_t at, ptrdiff_t y, U8x16 even, U8x16 odd, U8x16 coverage) const {
    const auto in_row = [&](uint64_t tile) { return as_bytes(U64x2{} + tile_word(tile, at, y)); };
    paint_for(even, odd, in_row).paint(screen_ + y * kRowBytes + at, coverage);
  }

  // Paints up to 16 texels down from (x, y), with no pattern.
  void paint_column(int32_t x, int32_t y, int32_t count, U8x16 texels) const {
    static_assert(!kGeneral);
    const auto through = [&](U8x16 table) {
      return lookup<false>((x & 1) != 0 ? to_high_nibbles(table) : table, texels);
    };
    const U8x16 mask = through(palette_.masks);
    const auto kept = std::bit_cast<std::array<uint8_t, kVectorBytes>>(~mask);
    const auto colours =
        std::bit_cast<std::array<uint8_t, kVectorBytes>>(through(palette_.colours) & mask);
    Byte* const pixels = screen_ + pixel_offset(x, y);
#pragma GCC unroll 4
    for (ptrdiff_t i = 0; i < count; ++i) {
      pixels[i * kRowBytes] = (pixels[i * kRowBytes] & kept[i]) | colours[i];
    }
  }

  Shades shade(U8x16 texels) const {
    return std::bit_cast<Shades>(ShadesOf<U8x16>{lookup<kGeneral>(palette_.colours, texels),
                                                 lookup<kGeneral>(palette_.second_colours, texels),
                                                 lookup<kGeneral>(palette_.masks, texels)});
  }

  void plot(int32_t x, int32_t y, const Shades& shades, int32_t lane) const {
    int32_t colour = shades.colours[lane];
    int32_t mask = shades.masks[lane];
    if constexpr (kGeneral) {
      const int32_t shift = (x & 3) * 4;
      colour = blend<int32_t>(tile_row(pattern_, y) >> shift, shades.second_colours[lane], colour);
      mask &= ~(tile_row(hidden_, y) >> shift);
    }
    const int32_t side = (x & 1) * 4;
    Byte& pair = screen_[pixel_offset(x, y)];
    pair = static_cast<Byte>(blend<int32_t>(mask << side, colour << side, pair));
  }

 private:
  // `lay_out` gives the part of a tile that lies under the texels.
  template <typename LayOut>
  [[gnu::always_inline]] Paint<U8x16> paint_for(U8x16 even, U8x16 odd, LayOut lay_out) const {
    const auto through = [&](U8x16 table) {
      return lookup<kGeneral>(table, even) | lookup<kGeneral>(to_high_nibbles(table), odd);
    };
    const Paint<U8x16> plain = {through(palette_.colours), through(palette_.masks)};
    if (!kGeneral) return plain;
    return {blend(lay_out(pattern_), through(palette_.second_colours), plain.colours),
            plain.mask & ~lay_out(hidden_)};
  }

  // Two octets from the `kFirst`, each of them twice.
  template <int32_t kFirst>
  static U8x16 doubled(U8x16 bytes) {
    const auto octets = std::bit_cast<U32x4>(bytes);
    return as_bytes(
        __builtin_shufflevector(octets, octets, kFirst, kFirst, kFirst + 1, kFirst + 1));
  }

  void paint_two_rows(ptrdiff_t at, ptrdiff_t y0, ptrdiff_t y1, U8x16 colours, U8x16 mask) const {
    Byte* const first = screen_ + at + y0 * kRowBytes;
    Byte* const second = screen_ + at + y1 * kRowBytes;
    const U8x16 old = as_bytes(U64x2{load<uint64_t>(first), load<uint64_t>(second)});
    const auto painted = std::bit_cast<U64x2>(blend(mask, colours, old));
    store(second, painted[1]);
    store(first, painted[0]);
  }

  Byte* screen_ = mapped_screen();
  ShadesOf<U8x16> palette_{};
  uint64_t pattern_ = 0;
  uint64_t hidden_ = 0;
};

}  // namespace cw::machine
