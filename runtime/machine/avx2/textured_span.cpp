// A `tline` of a few pixels, with every register at its default. It uses no vectors, but it is
// mostly shifts by a variable, for which these processors have quicker instructions.
#include "runtime/machine/avx2/avx2.h"

#if CW_BUILDS_WIDE

#include <algorithm>
#include <bit>

#include "runtime/lua/cycles.h"
#include "runtime/machine/avx2/half_row.h"
#include "runtime/machine/graphics/texture.h"

namespace cw::machine::avx2 {
namespace {

// A "place" has both coordinates in one word, and at the default precision they count cells.
constexpr int32_t kToCells = Fixed::kFractionBits;
constexpr int32_t kToTexels = kDefaultTlinePrecision;
constexpr uint64_t kInsideBits = both_axes(kDefaultMap.width - 1, kDefaultMap.height - 1)
                                 << kToCells;
constexpr uint64_t kOutsideBits = both_axes(UINT8_MAX, UINT8_MAX) << kToCells & ~kInsideBits;

uint64_t place_of(Fixed u, Fixed v) { return both_axes(u.bits() & kUncarriedBits, v.bits()); }

// Samples `kCount` pixels, and paints the `shown` ones from the screen's pixel number `first` on.
template <int32_t kCount>
[[gnu::noinline]] CW_AVX2 void paint_span(uint32_t first, uint64_t place, uint64_t step,
                                          Octet shown) {
  // One product moves the column up to just below the row. The empty assembly keeps Clang from
  // making that three instructions.
  constexpr int32_t kDistance = 32 - std::countr_zero(uint32_t{kDefaultMap.width});
  uint64_t joiner = 1 + (1 << kDistance);
  asm("" : "+r"(joiner));
  Octet colours = 0;
#pragma GCC unroll 8
  for (int32_t i = 0; i < kCount; ++i, place += step) {
    const size_t cell = (place & kInsideBits) * joiner >> (kToCells + kDistance);
    const size_t tile = ram[default_cell_address(cell)];
    const size_t line = place >> (32 + kToTexels) & 7;
    const Octet texels = load_octet(&ram[kSpriteOffsets[tile]] + line * kRowBytes);
    const size_t texel = texels >> (place >> kToTexels & 7) * 4 & kColourMask;
    const uint32_t entry = ram[reg::kDrawPalette + texel];
    if ((place & kOutsideBits) != 0 || tile == 0 || entry >= kPaletteSize) [[unlikely]] {
      shown &= ~(Octet{kColourMask} << 4 * i);
    } else {
      colours |= entry << 4 * i;
    }
  }
  // The word may pass the end of the row, where it changes nothing.
  Byte* const pixels = &ram[region::kScreen + first / 2];
  const uint32_t shift = first % 2 * 4;
  store(pixels,
        blend(uint64_t{shown} << shift, uint64_t{colours} << shift, load<uint64_t>(pixels)));
}

bool has_default_texture() {
  return has_usual_texture() && read_u32(reg::kTlineWrapX) == 0 &&
         state.tline_precision == kDefaultTlinePrecision;
}

}  // namespace

// A cart asks for the same count each time, so sampling the pixels that are clipped at the right
// saves a mispredicted branch.
CW_AVX2 void draw_textured_span(int32_t x0, int32_t x1, int32_t y, TextureWalk walk) {
  const int32_t count = x1 - x0 + 1;
  if (count <= 0 || count > kShortRow || !has_default_texture()) [[unlikely]] {
    return draw_any_textured_span(x0, x1, y, walk);
  }
  const int32_t left = x0 - camera_x();
  const Box clip = clip_box();
  if (left < clip.left) [[unlikely]] {
    return draw_any_textured_span(x0, x1, y, walk);
  }
  const int32_t row = y - camera_y();
  const int32_t shown = std::min(count, clip.right - left);
  if (!is_row_visible(row) || shown <= 0) [[unlikely]] {
    return;
  }
  lua::charge_system(kCyclesPerTexel * shown);
  const uint32_t first = row * kScreenSide + left;
  const uint64_t place = place_of(walk.u, walk.v);
  const uint64_t step = place_of(walk.step_u, walk.step_v);
  const Octet coverage = kWholeOctet >> 4 * (kOctetPixels - shown);
  if (count <= kShortRow / 2) return paint_span<kShortRow / 2>(first, place, step, coverage);
  paint_span<kShortRow>(first, place, step, coverage);
}

}  // namespace cw::machine::avx2

#endif
