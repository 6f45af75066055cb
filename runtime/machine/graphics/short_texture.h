// A level `tline` of a few pixels, which is how carts that correct for perspective draw.
//
// They are too few to repay setting up vectors, so they are gathered in an octet, and painted once.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "runtime/lua/cycles.h"
#include "runtime/machine/graphics/texture.h"

namespace cw::machine {

inline constexpr int32_t kShortTexture = kOctetPixels;

// Both coordinates are stepped with one addition. The top bits of `u` are cleared to take its
// carries, so they must not matter.
inline constexpr uint32_t kUncarriedBits = UINT32_MAX / kShortTexture;

inline bool suits_short_texture() {
  return has_usual_texture(kTopPrecision - std::countl_zero(kUncarriedBits));
}

void draw_any_short_texture(int32_t left, int32_t count, int32_t y, TextureWalk walk);

constexpr uint64_t both_axes(uint32_t x, uint32_t y) { return uint64_t{y} << 32 | x; }

// The pixels start at (left, y) on the screen, and have been clipped. It charges its cycles.
// `kMayWrap` says whether to heed the registers that wrap and offset the map's coordinates.
template <bool kMayWrap>
[[gnu::always_inline]] inline void draw_short_texture(int32_t left, int32_t count, int32_t y,
                                                      TextureWalk walk) {
  constexpr uint64_t kInsideBits = both_axes(kDefaultMap.width - 1, kDefaultMap.height - 1);
  constexpr uint64_t kOutsideBits = both_axes(UINT16_MAX, UINT16_MAX) & ~kInsideBits;
  constexpr int32_t kToMapRow = 32 - std::countr_zero(uint32_t{kDefaultMap.width});
  lua::charge_system(kCyclesPerTexel * count);
  const uint64_t wraps = kMayWrap
                             ? both_axes(cell_mask(reg::kTlineWrapX), cell_mask(reg::kTlineWrapY))
                             : both_axes(UINT8_MAX, UINT8_MAX);
  const uint64_t offsets =
      kMayWrap ? both_axes(ram[reg::kTlineOffsetX], ram[reg::kTlineOffsetY]) : 0;
  const int32_t precision = state.tline_precision;
  const uint64_t step = both_axes(walk.step_u.bits() & kUncarriedBits, walk.step_v.bits());
  uint64_t place = both_axes(walk.u.bits() & kUncarriedBits, walk.v.bits());
  Octet colours = 0;
  Octet mask = pixels_up_to(count - 1);
#pragma GCC unroll 8
  for (int32_t i = 0; i < kShortTexture; ++i, place += step) {
    if (i == count) break;
    const uint64_t texels = place >> precision;
    const uint64_t cell = (texels >> 3 & wraps) + offsets;
    if ((cell & kOutsideBits) == 0) [[likely]] {
      const auto index = static_cast<uint32_t>(cell + (cell >> kToMapRow));
      const size_t tile = ram[region::kSharedMap + size_t{index ^ MapLayout::kSplitIndex}];
      const Octet row = load_octet(&ram[kSpriteOffsets[tile] + (texels >> 32 & 7) * kRowBytes]);
      const uint32_t entry = ram[reg::kDrawPalette + size_t{row >> (texels & 7) * 4 & kColourMask}];
      if (tile != 0 && entry < kPaletteSize) [[likely]] {
        colours |= entry << 4 * i;
        continue;
      }
    }
    mask ^= Octet{kColourMask} << 4 * i;
  }
  const int32_t at = word_at(left);
  const int32_t shift = 4 * (left - 2 * at);
  Byte* const pixels = PlainBrush::pixels_of_row(y) + at;
  store(pixels, (load<uint64_t>(pixels) & ~(uint64_t{mask} << shift)) | uint64_t{colours} << shift);
}

// `draw_textured_span`, with its commonest case inline.
[[gnu::always_inline]] inline void draw_span_if_short(int32_t x0, int32_t x1, int32_t y,
                                                      TextureWalk walk) {
  const int32_t left = x0 - camera_x();
  const int32_t count = x1 - x0 + 1;
  const int32_t row = y - camera_y();
  const bool has_wrapping = read_u32(reg::kTlineWrapX) != 0;
  if (count <= 0 || count > kShortTexture || !is_unclipped({left, row, left + count, row + 1}) ||
      !suits_short_texture()) {
    return draw_textured_line(x0, y, x1, y, walk, 0);
  }
  if (has_wrapping) return draw_any_short_texture(left, count, row, walk);
  draw_short_texture<false>(left, count, row, walk);
}

}  // namespace cw::machine
