// The inner loop of `spr`, `map` and an unscaled `sspr`: a column of the sheet one octet wide.
//
// Four rows make a vector. Each is first turned so that every texel lies where its pixel does in an
// octet of the screen. Painting it on two octets side by side then puts it at any x, and a coverage
// keeps the eight pixels that are wanted. No load or store leaves its row of the sheet or screen.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "runtime/machine/graphics/sprite_ink.h"

namespace cw::machine {

class Stamp {
 public:
  static constexpr int32_t kRows = kVectorBytes / kOctetBytes;

  // The octet's left edge is at `x`, and only the pixels from `left` up to `right` are drawn.
  Stamp(int32_t x, int32_t left, int32_t right, bool is_mirrored)
      : at_(std::min(octet_at(left), kRowBytes - kWordBytes)),
        coverage_(word_between(at_, left, right)),
        turn_(kTurns[is_mirrored ? 1 : 0][x & 7]) {}

  // `source` is the octet that goes to row `top`. There must be some rows.
  template <bool kGeneral>
  [[gnu::noinline]] void draw(const SpriteInk<kGeneral>& shared_ink, const Byte* source,
                              ptrdiff_t source_step, ptrdiff_t top, ptrdiff_t bottom) const {
    const SpriteInk<kGeneral> ink = shared_ink;
    const Stamp stamp = *this;
    const Turn turn = turn_;
    for (; top < bottom && bottom - top < kRows; ++top, source += source_step) {
      stamp.draw_four(ink, turn, source, 0, top, 0);
    }
    // Some rows may be painted twice, which does no harm.
    for (ptrdiff_t rows = (bottom - top - 1) % kRows + 1; top < bottom; rows = kRows) {
      stamp.draw_four(ink, turn, source, source_step, top, 1);
      top += rows;
      source += rows * source_step;
    }
  }

  // The same for a whole sprite, the right way up.
  template <bool kGeneral>
  [[gnu::always_inline]] void draw_cell(const SpriteInk<kGeneral>& ink, const Byte* source,
                                        ptrdiff_t top) const {
    draw_four(ink, turn_, source, kRowBytes, top, 1);
    draw_four(ink, turn_, source + kRows * kRowBytes, kRowBytes, top + kRows, 1);
  }

 private:
  // Where the texels are for one nibble of each byte of four octets of the screen.
  struct alignas(kVectorBytes) Side {
    std::array<uint8_t, kVectorBytes> bytes;
    // Moves a low nibble up, or leaves a high one where it is.
    std::array<uint16_t, kVectorBytes / 2> factors;

    template <bool kGeneral>
    U8x16 texels_in(U32x4 octets) const {
      const U16x8 raised = std::bit_cast<U16x8>(octets) * load<U16x8>(factors.data());
      return lookup<kGeneral>(as_bytes(raised >> 4) & 0x0f, load(bytes.data()));
    }
  };

  // For the even pixels, and for the odd.
  using Turn = std::array<Side, 2>;

  // By whether the stamp is mirrored, and by where in an octet it starts.
  static constexpr auto kTurns = [] {
    std::array<std::array<Turn, kOctetPixels>, 2> turns{};
    for (int32_t mirrored = 0; mirrored < 2; ++mirrored) {
      for (int32_t x = 0; x < kOctetPixels; ++x) {
        for (int32_t pixel = 0; pixel < kVectorPixels; ++pixel) {
          const int32_t texel = (mirrored != 0 ? ~(pixel - x) : pixel - x) & 7;
          Side& side = turns[mirrored][x][pixel % 2];
          side.bytes[pixel / 2] = static_cast<uint8_t>(((pixel & -kOctetPixels) + texel) / 2);
          side.factors[pixel / 4] = texel % 2 == 0 ? 16 : 1;
        }
      }
    }
    return turns;
  }();

  template <bool kGeneral>
  [[gnu::always_inline]] void draw_four(const SpriteInk<kGeneral>& ink, const Turn& turn,
                                        const Byte* source, ptrdiff_t source_step, ptrdiff_t y,
                                        ptrdiff_t y_step) const {
    const auto row = [&](int32_t i) { return load_octet(source + i * source_step); };
    const U32x4 octets = {row(0), row(1), row(2), row(3)};
    ink.paint_octets_twice(at_, y, y_step, turn[0].texels_in<kGeneral>(octets),
                           turn[1].texels_in<kGeneral>(octets), as_bytes(U64x2{} + coverage_));
  }

  int32_t at_;  // The first byte, in a row of the screen, of the two octets.
  uint64_t coverage_;
  const Turn& turn_;
};

}  // namespace cw::machine
