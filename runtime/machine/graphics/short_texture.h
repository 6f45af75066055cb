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

constexpr uint64_t both_axes(uint32_t x, uint32_t y) { return uint64_t{y} << 32 | x; }

[[gnu::always_inline]] inline Paint<Octet> sample_short_texture(int32_t count, TextureWalk walk) {
  constexpr uint64_t kOutsideBits = ~both_axes(kDefaultMap.width - 1, kDefaultMap.height - 1);
  constexpr int32_t kToMapRow = 32 - std::countr_zero(uint32_t{kDefaultMap.width});
  const uint64_t wraps = both_axes(cell_mask(reg::kTlineWrapX), cell_mask(reg::kTlineWrapY));
  const uint64_t offsets = both_axes(ram[reg::kTlineOffsetX], ram[reg::kTlineOffsetY]);
  const int32_t precision = state.tline_precision;
  const uint64_t step = both_axes(walk.step_u.bits() & kUncarriedBits, walk.step_v.bits());
  uint64_t place = both_axes(walk.u.bits() & kUncarriedBits, walk.v.bits());
  Paint<Octet> paint = {0, 0};
#pragma GCC unroll 8
  for (int32_t i = 0; i < kShortTexture; ++i, place += step) {
    if (i == count) break;
    const uint64_t texels = place >> precision;
    const uint64_t cell = (texels >> 3 & wraps) + offsets;
    if ((cell & kOutsideBits) != 0) continue;
    const auto index = static_cast<uint32_t>(cell + (cell >> kToMapRow));
    const size_t tile = ram[region::kSharedMap + size_t{index ^ MapLayout::kSplitIndex}];
    if (tile == 0) continue;
    const Octet row = load_octet(&ram[kSpriteOffsets[tile] + (texels >> 32 & 7) * kRowBytes]);
    const uint32_t entry = ram[reg::kDrawPalette + size_t{row >> (texels & 7) * 4 & kColourMask}];
    if (entry >= kPaletteSize) [[unlikely]] {
      continue;
    }
    paint.colours |= entry << 4 * i;
    paint.mask |= Octet{kColourMask} << 4 * i;
  }
  return paint;
}

// Goes right from (x, y) on the screen. It clips and charges. An octet beside the row may be
// stored, unchanged.
[[gnu::always_inline]] inline void draw_short_texture(int32_t x, int32_t count, int32_t y,
                                                      TextureWalk walk) {
  const Box clip = clip_box();
  const int32_t left = std::max(x, clip.left);
  const int32_t right = std::min(x + count, clip.right);
  if (left >= right || !is_row_visible(y)) return;
  lua::charge_system(kCyclesPerTexel * (right - left));
  const Octet coverage = pixels_from(left - x) & pixels_up_to(right - 1 - x);
  Byte* const pixels = PlainBrush::pixels_of_row(y) + octet_at(x);
  const Paint<Octet> paint = sample_short_texture(count, walk);
  const uint64_t mask = uint64_t{paint.mask & coverage} << (x & 7) * 4;
  const uint64_t colours = uint64_t{paint.colours} << (x & 7) * 4;
  paint_octet(pixels, mask, colours);
  paint_octet(pixels + kOctetBytes, mask >> 32, colours >> 32);
}

}  // namespace cw::machine
