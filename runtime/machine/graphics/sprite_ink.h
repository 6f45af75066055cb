// An ink is how texels colour the screen: the draw palette, transparency, bitplane masks and, if
// the cart asks, the fill pattern, combined once for each call into tables that a texel indexes.
//
// A "side" is one of the two nibbles of a screen byte: side 0 holds the even pixel. Coordinates
// here are screen coordinates that have already been clipped.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "runtime/machine/avx2/avx2.h"
#include "runtime/machine/graphics/brush.h"
#include "runtime/machine/graphics/pixels.h"
#include "runtime/machine/wide/wide.h"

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

// Each loop is compiled twice. The "general" copy handles a fill pattern, and a processor with no
// fast `lookup`.
inline bool needs_general_ink() { return sprites_are_patterned() || !has_fast_lookup(); }

inline bool has_usual_state() {
  return !is_remapped() && ram[reg::kBitplanes] == kAllBitplanes && !sprites_are_patterned();
}

// After this test, only the ink's palette is unknown to the C++ compiler.
inline bool has_usual_ink() { return has_usual_state() && has_fast_lookup(); }

inline bool suits_wide_ink() { return wide::kIsBuilt && wide::is_usable && has_usual_ink(); }

inline bool suits_avx2_ink() { return avx2::kIsBuilt && avx2::is_usable && has_usual_state(); }

// For each of 16 texels: its colour, its colour on the pattern's 1 bits, and the bits it writes.
template <typename Bytes>
struct ShadesOf {
  Bytes colours;
  Bytes second_colours;
  Bytes masks;
};

// A vector stored as an array, since indexing a vector by a variable would store it each time.
using Lanes = std::array<uint8_t, kVectorBytes>;
using Shades = ShadesOf<Lanes>;

// Texels are given in two vectors, one for each side of the screen's bytes. `first` goes to the
// side that the ink was made with, and `second` to the other. A texel of `kNoIndex` draws nothing.
template <bool kGeneral>
class SpriteInk {
 public:
  // `first_side` is 0 if `first` holds the even pixels, and 1 if it holds the odd ones.
  explicit SpriteInk(int32_t first_side = 0) {
    const U8x16 entries = load(&ram[reg::kDrawPalette]);
    const U8x16 readable = splat(read_mask());
    Tables palette = {};
    palette.masks = as_bytes((entries & uint8_t{kAnyTransparent}) == 0) & splat(write_mask());
    palette.colours = entries & readable;
    if (kGeneral && sprites_are_patterned()) {
      const U8x16 pairs = lookup<kGeneral>(load(&ram[reg::kSecondaryPalette]), entries & 0x0f);
      palette.colours = pairs & readable;
      palette.second_colours = pairs >> 4 & readable;
      pattern_ = pattern_tile();
      hidden_ = (ram[reg::kFillFlags] & kFillTransparent) != 0 ? pattern_ : 0;
    }
    first_ = moved_to_side(palette, first_side);
    second_ = moved_to_side(palette, 1 - first_side);
  }

  // Paints a word (16 pixels) from byte `at` of two rows, which may be the same row. Each vector
  // has the texels of one row and then of the other.
  void paint_words(ptrdiff_t at, ptrdiff_t y0, ptrdiff_t y1, U8x16 first, U8x16 second,
                   U8x16 coverage) const {
    const auto in_rows = [&](uint64_t tile) {
      return as_bytes(U64x2{tile_word(tile, at, y0), tile_word(tile, at, y1)});
    };
    const Paint<U8x16> paint = paint_for(first, second, in_rows);
    paint_two_rows(at, y0, y1, paint.colours, paint.mask & coverage);
  }

  // The same for an octet of each of four rows. Each octet is painted on both halves of its row's
  // word, through `coverage`. `at` must start an octet.
  [[gnu::always_inline]] void paint_octets_twice(ptrdiff_t at, ptrdiff_t y, U8x16 first,
                                                 U8x16 second, U8x16 coverage) const {
    const auto in_rows = [&](uint64_t tile) {
      const auto row = [&](int32_t i) { return tile_octet(tile, y + i); };
      return as_bytes(U32x4{row(0), row(1), row(2), row(3)});
    };
    const Paint<U8x16> paint = paint_for(first, second, in_rows);
    paint_two_rows(at, y, y + 1, doubled<0>(paint.colours), doubled<0>(paint.mask) & coverage);
    paint_two_rows(at, y + 2, y + 3, doubled<2>(paint.colours), doubled<2>(paint.mask) & coverage);
  }

  // The same for a vector (32 pixels) of one row.
  void paint_vector(ptrdiff_t at, ptrdiff_t y, U8x16 first, U8x16 second, U8x16 coverage) const {
    const auto in_row = [&](uint64_t tile) { return as_bytes(U64x2{} + tile_word(tile, at, y)); };
    paint_for(first, second, in_row).paint(screen_ + y * kRowBytes + at, coverage);
  }

  // Paints up to 16 texels down from (x, y), with no pattern. The ink's first side must be `x & 1`.
  void paint_column(int32_t x, int32_t y, int32_t count, U8x16 texels) const {
    static_assert(!kGeneral);
    const U8x16 mask = lookup<false>(first_.masks, texels);
    const auto kept = std::bit_cast<Lanes>(~mask);
    const auto colours = std::bit_cast<Lanes>(lookup<false>(first_.colours, texels) & mask);
    Byte* const pixels = screen_ + pixel_offset(x, y);
#pragma GCC unroll 4
    for (ptrdiff_t i = 0; i < count; ++i) {
      pixels[i * kRowBytes] = (pixels[i * kRowBytes] & kept[i]) | colours[i];
    }
  }

  // These two draw single pixels anywhere. The ink's first side must be 0.
  Shades shade(U8x16 texels) const {
    return std::bit_cast<Shades>(Tables{lookup<kGeneral>(first_.colours, texels),
                                        lookup<kGeneral>(first_.second_colours, texels),
                                        lookup<kGeneral>(first_.masks, texels)});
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
  using Tables = ShadesOf<U8x16>;

  static Tables moved_to_side(const Tables& low, int32_t side) {
    static constexpr U16x8 kFactors[] = {{1, 1, 1, 1, 1, 1, 1, 1},
                                         {16, 16, 16, 16, 16, 16, 16, 16}};
    const auto moved = [&](U8x16 table) {
      return as_bytes(std::bit_cast<U16x8>(table) * kFactors[side]);
    };
    return {moved(low.colours), moved(low.second_colours), moved(low.masks)};
  }

  // `lay_out` gives the part of a tile that lies under the texels.
  template <typename LayOut>
  [[gnu::always_inline]] Paint<U8x16> paint_for(U8x16 first, U8x16 second, LayOut lay_out) const {
    const auto through = [&](U8x16 Tables::* table) {
      return lookup<kGeneral>(first_.*table, first) | lookup<kGeneral>(second_.*table, second);
    };
    const Paint<U8x16> plain = {through(&Tables::colours), through(&Tables::masks)};
    if (!kGeneral) return plain;
    return {blend(lay_out(pattern_), through(&Tables::second_colours), plain.colours),
            plain.mask & ~lay_out(hidden_)};
  }

  // The octets `kFirst` and `kFirst + 1`, each repeated.
  template <int32_t kFirst>
  static U8x16 doubled(U8x16 bytes) {
    const auto octets = std::bit_cast<U32x4>(bytes);
    return as_bytes(
        __builtin_shufflevector(octets, octets, kFirst, kFirst, kFirst + 1, kFirst + 1));
  }

  void paint_two_rows(ptrdiff_t at, ptrdiff_t y0, ptrdiff_t y1, U8x16 colours, U8x16 mask) const {
    Byte* const upper = screen_ + at + y0 * kRowBytes;
    Byte* const lower = screen_ + at + y1 * kRowBytes;
    const U8x16 old = as_bytes(U64x2{load<uint64_t>(upper), load<uint64_t>(lower)});
    const auto painted = std::bit_cast<U64x2>(blend(mask, colours, old));
    store(lower, painted[1]);
    store(upper, painted[0]);
  }

  Byte* screen_ = mapped_screen();
  Tables first_;
  Tables second_;
  uint64_t pattern_ = 0;
  uint64_t hidden_ = 0;
};

}  // namespace cw::machine
