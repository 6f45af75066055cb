// How texels colour the screen: the draw palette, transparency, bitplane masks and, if the cart
// asks, the fill pattern, folded once a call into tables that a texel indexes.
//
// Coordinates here are screen coordinates that have already been clipped.
#pragma once

#include <array>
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
  void paint_words(int32_t at, int32_t y0, int32_t y1, U8x16 even, U8x16 odd,
                   U8x16 coverage) const {
    const auto through = [&](U8x16 table) { return look_up_pairs(table, even, odd); };
    U8x16 colours = through(palette_.colours);
    U8x16 mask = through(palette_.masks) & coverage;
    if constexpr (kGeneral) {
      colours = blend(words_of(pattern_, at, y0, y1), through(palette_.second_colours), colours);
      mask &= ~words_of(hidden_, at, y0, y1);
    }
    Byte* const first = screen_ + y0 * kRowBytes + at;
    Byte* const second = screen_ + y1 * kRowBytes + at;
    const U8x16 old = as_bytes(U64x2{load<uint64_t>(first), load<uint64_t>(second)});
    const auto painted = std::bit_cast<U64x2>(blend(mask, colours, old));
    store(second, painted[1]);
    store(first, painted[0]);
  }

  // The same for a vector (32 pixels) of one row, with no pattern.
  void paint_vector(int32_t at, int32_t y, U8x16 even, U8x16 odd, U8x16 coverage) const {
    static_assert(!kGeneral);
    Byte* const pixels = screen_ + y * kRowBytes + at;
    const U8x16 mask = look_up_pairs(palette_.masks, even, odd) & coverage;
    store(pixels, blend(mask, look_up_pairs(palette_.colours, even, odd), load(pixels)));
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
  static U8x16 look_up_pairs(U8x16 table, U8x16 even, U8x16 odd) {
    return lookup<kGeneral>(table, even) | lookup<kGeneral>(to_high_nibbles(table), odd);
  }

  static U8x16 words_of(uint64_t tile, int32_t at, int32_t y0, int32_t y1) {
    const auto word = [&](int32_t y) {
      return std::rotr(tile_row(tile, y) * uint64_t{0x0001'0001'0001'0001}, at * 8);
    };
    return as_bytes(U64x2{word(y0), word(y1)});
  }

  Byte* screen_ = mapped_screen();
  ShadesOf<U8x16> palette_{};
  uint64_t pattern_ = 0;
  uint64_t hidden_ = 0;
};

}  // namespace cw::machine
