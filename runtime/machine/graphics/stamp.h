// Draws one cell of the sheet, all eight rows of it: the inner loop of most `spr` and `map` calls.
//
// Four rows make a vector. Each row is first rotated so that every texel has the place of its pixel
// within an octet (eight aligned pixels) of the screen. Painting that on two adjacent octets then
// puts it at any x, and a coverage (coverage.h) keeps only the wanted pixels. No load or store
// leaves its row of the sheet or the screen.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "runtime/machine/graphics/sprite_ink.h"

namespace cw::machine {

class Stamp {
 public:
  // The cell's left edge is at `x`, and only the pixels from `left` up to `right` are drawn.
  Stamp(int32_t x, int32_t left, int32_t right, bool is_mirrored)
      : at_(std::min(octet_at(left), kRowBytes - kWordBytes)),
        coverage_(as_bytes(U64x2{} + word_between(at_, left, right))),
        low_places_(load(kTurns[is_mirrored ? 1 : 0][x & 7].low_places.data())),
        high_places_(load(kTurns[is_mirrored ? 1 : 0][x & 7].high_places.data())) {}

  // The side on which the cell's low nibbles land. The ink must be made with it.
  static int32_t first_side(int32_t x, bool is_mirrored) { return (is_mirrored ? ~x : x) & 1; }

  template <bool kGeneral>
  [[gnu::always_inline]] void draw(const SpriteInk<kGeneral>& ink, const Byte* cell,
                                   ptrdiff_t y) const {
#pragma GCC unroll 2
    for (ptrdiff_t first = 0; first < kSpriteSide; first += kRows) {
      const auto row = [&](ptrdiff_t i) { return load_octet(cell + (first + i) * kRowBytes); };
      const U8x16 pairs = as_bytes(U32x4{row(0), row(1), row(2), row(3)});
      ink.paint_octets_twice(at_, y + first, lookup<kGeneral>(pairs & 0x0f, low_places_),
                             lookup<kGeneral>(pairs >> 4, high_places_), coverage_);
    }
  }

 private:
  static constexpr int32_t kRows = kVectorBytes / kOctetBytes;

  // A rotation, as two shuffles. For each byte of four screen octets, they give the source byte
  // whose low nibble it shows, and the one whose high nibble it shows.
  struct alignas(kVectorBytes) Turn {
    Lanes low_places;
    Lanes high_places;
  };

  // By whether the cell is mirrored, and by where in an octet it starts.
  static constexpr auto kTurns = [] {
    std::array<std::array<Turn, kOctetPixels>, 2> turns{};
    for (int32_t mirrored = 0; mirrored < 2; ++mirrored) {
      for (int32_t x = 0; x < kOctetPixels; ++x) {
        Turn& turn = turns[mirrored][x];
        for (int32_t pixel = 0; pixel < kVectorPixels; ++pixel) {
          const int32_t texel = (mirrored != 0 ? ~(pixel - x) : pixel - x) & 7;
          Lanes& places = texel % 2 == 0 ? turn.low_places : turn.high_places;
          places[pixel / 2] = static_cast<uint8_t>(((pixel & -kOctetPixels) + texel) / 2);
        }
      }
    }
    return turns;
  }();

  int32_t at_;  // The first byte, in a row of the screen, of the two octets.
  U8x16 coverage_;
  U8x16 low_places_;
  U8x16 high_places_;
};

}  // namespace cw::machine
