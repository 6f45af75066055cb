// `tline`, sixteen pixels at a time.
#include "runtime/machine/avx2/avx2.h"

#if CW_BUILDS_WIDE

#include <algorithm>
#include <array>

#include "runtime/machine/avx2/half_row.h"
#include "runtime/machine/graphics/texture.h"

namespace cw::machine::avx2 {
namespace {

// A batch of pixels is painted as one word.
constexpr int32_t kBatchPixels = kWordPixels;
constexpr I16x16 kPixelNumbers = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

// The top sixteen bits of a number that changes by the same step from each pixel to the next.
class Ramp {
 public:
  CW_AVX2 Ramp(uint32_t start, uint32_t step)
      : even_(kOctetNumbers * (2 * step) + start), step_(U32x8{} + step) {}

  // For the next batch.
  CW_AVX2 U16x16 next() {
    const U16x16 tops = interleave_tops(even_, even_ + step_);
    even_ += step_ * kBatchPixels;
    return tops;
  }

 private:
  U32x8 even_;
  U32x8 step_;
};

// One map coordinate of a batch at a time, from a scaled walk.
class Coordinates {
 public:
  CW_AVX2 Coordinates(Fixed start, Fixed step, int32_t wrap_register, int32_t offset_register)
      : ramp_(start.bits(), step.bits()),
        cell_mask_(U16x16{} + cell_mask(wrap_register)),
        cell_offset_(U16x16{} + uint16_t{ram[offset_register]}) {}

  // In texels.
  CW_AVX2 U16x16 next() { return ramp_.next() >> (kTopPrecision - 16); }

  CW_AVX2 U16x16 cells_of(U16x16 texels) const {
    return (texels / kSpriteSide & cell_mask_) + cell_offset_;
  }

 private:
  Ramp ramp_;
  U16x16 cell_mask_;
  U16x16 cell_offset_;
};

// What is known of each pixel. A whole row goes through each stage in turn, since the stages of one
// batch would wait for each other.
struct Batch {
  U16x16 addresses;  // Of the cells, and later of the texels.
  U16x16 offsets_in_sprite;
  U16x16 columns;
  U16x16 is_hidden;
};

// Each lane's low byte is the one at its address.
CW_AVX2 U16x16 fetch(const U16x16& addresses) {
  const auto* const each_address = reinterpret_cast<const uint8_t*>(&addresses);
  U16x16 found = {};
#pragma GCC unroll 16
  for (int32_t i = 0; i < kBatchPixels; ++i) {
    found[i] = load<uint16_t>(&ram[load<uint16_t>(each_address + i * sizeof(uint16_t))]);
  }
  return found;
}

CW_AVX2 void locate_cells(std::span<Batch> batches, int32_t left, int32_t right,
                          const TextureWalk& walk) {
  constexpr uint16_t kWidth = kDefaultMap.width;
  constexpr uint16_t kHeight = kDefaultMap.height;
  Coordinates u(walk.u, walk.step_u, reg::kTlineWrapX, reg::kTlineOffsetX);
  Coordinates v(walk.v, walk.step_v, reg::kTlineWrapY, reg::kTlineOffsetY);
  auto numbers = U16x16(kPixelNumbers - static_cast<int16_t>(left % 2));
  for (Batch& batch : batches) {
    const U16x16 texel_x = u.next();
    const U16x16 texel_y = v.next();
    const U16x16 x = u.cells_of(texel_x);
    const U16x16 y = v.cells_of(texel_y);
    const U16x16 index = (y * kWidth + x) % uint16_t{kWidth * kHeight};
    batch.addresses = (index ^ MapLayout::kSplitIndex) + region::kSharedMap;
    batch.offsets_in_sprite = texel_y % kSpriteSide * kRowBytes + texel_x % kSpriteSide / 2;
    batch.columns = texel_x;
    batch.is_hidden = U16x16((I16x16(x) >= int16_t{kWidth}) | (I16x16(y) >= int16_t{kHeight}) |
                             (numbers >= static_cast<uint16_t>(right - left)));
    numbers += kBatchPixels;
  }
}

CW_AVX2 void locate_texels(Batch& batch) {
  constexpr uint16_t kAcross = kScreenSide / kSpriteSide;
  const U16x16 tiles = fetch(batch.addresses) & 0xff;
  const U16x16 sprites =
      tiles / kAcross * uint16_t{kSpriteSide * kRowBytes} + tiles % kAcross * kOctetBytes;
  batch.addresses = region::kSheet + sprites + batch.offsets_in_sprite;
  batch.is_hidden |= U16x16(tiles == 0);
}

// Each lane has a colour in its low byte and a mask in its high one.
CW_AVX2 U16x16 shades_of(const Batch& batch, const HalfInk& ink) {
  const U8x32 texels = nibbles_of(U8x32(fetch(batch.addresses)), U8x32(batch.columns));
  const HalfPaint paint = ink.paint_for(texels | U8x32(batch.is_hidden | uint16_t{kNoIndex << 8}));
  return U16x16(paint.colours) | U16x16(paint.mask) << 8;
}

CW_AVX2 void paint_batch(const Batch& batch, const HalfInk& ink, Byte* pixels) {
  // Two lanes make a pair.
  const auto both = U32x8(shades_of(batch, ink));
  const auto pairs = U8x32(both | both >> 12);
  constexpr U8x16 kSorted = {0, 4, 8, 12, 1, 5, 9, 13};
  const U8x32 sorted = pick_bytes(pairs, in_both_parts(kSorted));
  const auto words =
      U64x2(_mm_unpacklo_epi32(__m128i(low_part(sorted)), __m128i(high_part(sorted))));
  store(pixels, blend(words[1], words[0], load<uint64_t>(pixels)));
}

// How one pixel changes the byte that it shares with its neighbour.
struct PairPaint {
  uint8_t painted;
  uint8_t kept;
};

// A PairPaint in each lane, for pixels in the columns `x`.
CW_AVX2 U8x32 pair_paints(U16x16 shades, U16x16 x) {
  constexpr uint16_t kMaskByte = 0xff00;
  const U16x16 masked = shades & (shades >> 8 | kMaskByte);
  // The factor is 16 for an odd column, whose nibble is the high one.
  const U16x16 to_side = x % 2 * 15 + 1;
  return U8x32(masked * to_side ^ kMaskByte);
}

// Finds the texels of the pixels in [left, right), counting from the even one at or before `left`.
CW_AVX2 std::span<Batch> locate(Batch* room, int32_t left, int32_t right, const TextureWalk& walk) {
  const int32_t start = left & ~1;
  const std::span<Batch> batches(room, (right - start + kBatchPixels - 1) / kBatchPixels);
  locate_cells(batches, left, right, scaled_to_top(walk_from(walk, start - left, 1)));
  for (Batch& batch : batches) {
    locate_texels(batch);
  }
  return batches;
}

}  // namespace

// The last word may pass the end of the row, where it changes nothing.
CW_AVX2 void draw_textured_row(int32_t left, int32_t right, int32_t y, TextureWalk walk) {
  Batch room[kScreenSide / kBatchPixels];
  const std::span<Batch> batches = locate(room, left, right, walk);
  const HalfInk ink;
  Byte* pixels = PlainBrush::pixels_of_row(y) + left / 2;
  for (const Batch& batch : batches) {
    paint_batch(batch, ink, pixels);
    pixels += kWordBytes;
  }
}

CW_AVX2 void draw_textured_line(const LineWalk& line, TextureWalk walk) {
  Batch room[kScreenSide / kBatchPixels];
  const std::span<Batch> batches = locate(room, 0, line.count(), walk);
  const HalfInk ink;
  Ramp columns(line.first_x(), line.step_x());
  Ramp rows(line.first_y(), line.step_y());
  uint16_t offsets[kScreenSide];
  PairPaint paints[kScreenSide];
  for (size_t i = 0; i < batches.size(); ++i) {
    const U16x16 x = columns.next();
    store_half(&offsets[i * kBatchPixels], U8x32(rows.next() * kRowBytes + x / 2));
    store_half(&paints[i * kBatchPixels], pair_paints(shades_of(batches[i], ink), x));
  }
#pragma GCC unroll 4
  for (ptrdiff_t i = 0, count = line.count(); i < count; ++i) {
    Byte& pair = ram[region::kScreen + size_t{offsets[i]}];
    pair = (pair & paints[i].kept) | paints[i].painted;
  }
}

}  // namespace cw::machine::avx2

#endif
