// `tline`, in three passes over its visible pixels: locate each one's cell and texel (vectors),
// fetch them (scalar, since no portable gather exists), and paint them.
#include <algorithm>
#include <array>

#include "runtime/lua/cycles.h"
#include "runtime/machine/graphics/line_walk.h"
#include "runtime/machine/graphics/map.h"
#include "runtime/machine/graphics/sprite_ink.h"
#include "runtime/machine/graphics/texture.h"
#include "runtime/machine/state.h"

namespace cw::machine {
namespace {

constexpr int32_t kBatch = 8;
// Painting reads up to a vector past the last pixel.
constexpr int32_t kCapacity = kScreenSide + kVectorPixels;

// One map coordinate of eight pixels at a time, from a scaled walk.
class Coordinate {
 public:
  Coordinate(Fixed start, Fixed step, int32_t wrap_register, int32_t offset_register)
      : step_(step.bits()),
        raw_(U32x4{0, step_, 2 * step_, 3 * step_} + start.bits()),
        cell_mask_(cell_mask(wrap_register)),
        cell_offset_(ram[offset_register]) {}

  // In texels.
  U16x8 next() {
    const auto halves = std::bit_cast<I16x8>(narrow(raw_ >> 16, (raw_ + 4 * step_) >> 16));
    raw_ += kBatch * step_;
    return std::bit_cast<U16x8>(halves >> precision_);
  }

  U16x8 cells_of(U16x8 texels) const { return (texels >> 3 & cell_mask_) + cell_offset_; }

 private:
  uint32_t step_;
  U32x4 raw_;
  uint16_t cell_mask_;
  uint16_t cell_offset_;
  // Within the top 16 bits. The mask tells the compiler that the shift is in range.
  int32_t precision_ = (std::max(state.tline_precision, kTopPrecision) - 16) & 15;
};

U16x8 splat_lanes(int32_t value) { return U16x8{} + static_cast<uint16_t>(value); }

// All ones in each lane of `lanes` that is below `limit`. Lanes are 0 to 32767.
U16x8 lanes_below(U16x8 lanes, int32_t limit) {
  return std::bit_cast<U16x8>(std::bit_cast<I16x8>(lanes) <
                              static_cast<int16_t>(std::min<int32_t>(limit, INT16_MAX)));
}

// Scratch space for each pixel. It is static so that lanes past the last pixel are never
// uninitialised.
struct Samples {
  uint16_t cell_addresses[kCapacity];
  uint16_t offsets_in_sprite[kCapacity];
  uint16_t notes[kCapacity];  // kOddColumn and kNoIndex.
  uint8_t tiles[kCapacity];
  uint8_t texel_pairs[kCapacity];
};

constexpr uint8_t kOddColumn = 1;

alignas(kVectorBytes) Samples samples;

void locate(const TextureWalk& unscaled, int32_t count) {
  const TextureWalk walk = scaled_to_top(unscaled);
  const MapLayout map = has_default_map() ? kDefaultMap : map_layout();
  const uint16_t outside_note = has_feature(kFeatureOutsideValues) ? 0 : kNoIndex;
  Coordinate u(walk.u, walk.step_u, reg::kTlineWrapX, reg::kTlineOffsetX);
  Coordinate v(walk.v, walk.step_v, reg::kTlineWrapY, reg::kTlineOffsetY);
  for (int32_t i = 0; i < count; i += kBatch) {
    const U16x8 texel_x = u.next();
    const U16x8 texel_y = v.next();
    const U16x8 cell_x = u.cells_of(texel_x);
    const U16x8 cell_y = v.cells_of(texel_y);
    const U16x8 inside = lanes_below(cell_x, map.width) & lanes_below(cell_y, map.height);
    const U16x8 index = cell_y * splat_lanes(map.width) + cell_x;
    const U16x8 base = blend(lanes_below(index, MapLayout::kSplitIndex),
                             splat_lanes(map.first_base), splat_lanes(map.second_base));
    store(&samples.cell_addresses[i], blend(inside, base + index, splat_lanes(reg::kOutsideMap)));
    store(&samples.offsets_in_sprite[i], (texel_y & 7) * uint16_t{kRowBytes} + (texel_x >> 1 & 3));
    store(&samples.notes[i], (texel_x & kOddColumn) | (~inside & outside_note));
  }
}

// All texels are read before any is drawn, so the screen may be its own sheet.
void fetch(int32_t count, int32_t layers) {
  const Byte* const sheet = mapped_sheet();
  for (ptrdiff_t first = 0; first < count; first += kBatch) {
#pragma GCC unroll 8
    for (ptrdiff_t i = first; i < first + kBatch; ++i) {
      const uint8_t tile = ram[samples.cell_addresses[i]];
      samples.tiles[i] = tile;
      samples.texel_pairs[i] = sheet[size_t{kSpriteOffsets[tile]} + samples.offsets_in_sprite[i]];
    }
  }
  if (layers == 0) return;
  for (int32_t i = 0; i < count; ++i) {
    samples.notes[i] |= (sprite_flags(samples.tiles[i]) & layers) == 0 ? kNoIndex : 0;
  }
}

U8x16 note_for_tile_zero() { return splat(has_feature(kFeatureDrawTileZero) ? 0 : kNoIndex); }

// The texels of 16 pixels from the i-th, with `kNoIndex` set where there is nothing to draw.
U8x16 texels_from(ptrdiff_t i, U8x16 zero_note) {
  const U8x16 notes = even_bytes(load(&samples.notes[i]), load(&samples.notes[i + kBatch]));
  const U8x16 is_zero = as_bytes(load(&samples.tiles[i]) == 0);
  return pick_nibbles(load(&samples.texel_pairs[i]), as_bytes((notes & kOddColumn) != 0)) |
         (notes & kNoIndex) | (is_zero & zero_note);
}

template <bool kGeneral>
[[gnu::flatten, gnu::noinline]] void draw_row(int32_t left, int32_t right, int32_t y,
                                              int32_t layers, TextureWalk walk) {
  // Sampling from the start of a byte lines the texels up with the screen's nibbles.
  const int32_t start = 2 * vector_from(left);
  const int32_t count = right - start;
  locate(walk_from(walk, start - left, 1), count);
  fetch(count, layers);

  const SpriteInk<kGeneral> ink;
  const U8x16 zero_note = note_for_tile_zero();
  const SpanMask span(left, right);
  for (int32_t x = start; x < right; x += kVectorPixels) {
    const int32_t at = vector_from(x);
    const U8x16 first = texels_from(2 * at - start, zero_note);
    const U8x16 second = texels_from(2 * at - start + kVectorBytes, zero_note);
    const auto odd = [](U8x16 texels) { return as_bytes(std::bit_cast<U16x8>(texels) >> 8); };
    ink.paint_vector(at, y, even_bytes(first, second), even_bytes(odd(first), odd(second)),
                     span[at]);
  }
}

template <bool kGeneral>
[[gnu::flatten, gnu::noinline]] void draw_pixels(const LineWalk& line, TextureWalk walk,
                                                 int32_t layers) {
  const int32_t x0 = line.x(0);
  const bool is_column = !kGeneral && line.step_x() == 0;
  const SpriteInk<kGeneral> ink(is_column ? x0 & 1 : 0);
  locate(walk, line.count());
  fetch(line.count(), layers);
  const U8x16 zero_note = note_for_tile_zero();
  for (int32_t first = 0; first < line.count(); first += kVectorBytes) {
    const U8x16 texels = texels_from(first, zero_note);
    const int32_t end = std::min(first + kVectorBytes, line.count());
    if constexpr (!kGeneral) {
      if (is_column) {
        ink.paint_column(x0, line.y(first), end - first, texels);
        continue;
      }
    }
    const Shades shades = ink.shade(texels);
    for (int32_t i = first; i < end; ++i) {
      ink.plot(line.x(i), line.y(i), shades, i - first);
    }
  }
}

bool suits_avx2_texture(int32_t layers) {
  return avx2::kIsBuilt && avx2::is_usable && layers == 0 && has_usual_texture() &&
         state.tline_precision <= kTopPrecision;
}

[[gnu::flatten, gnu::noinline]] void draw_slanted(int32_t x0, int32_t y0, int32_t x1, int32_t y1,
                                                  TextureWalk walk, int32_t layers) {
  const LineWalk line(x0, y0, x1, y1);
  if (line.count() == 0) return;
  lua::charge_system(kCyclesPerTexel * line.count());
  walk = walk_from(walk, line.first_number(), line.number_step());
  if (avx2::kIsBuilt && suits_avx2_texture(layers)) return avx2::draw_textured_line(line, walk);
  (needs_general_ink() ? draw_pixels<true> : draw_pixels<false>)(line, walk, layers);
}

constexpr int32_t kShortRowPrecision = kTopPrecision - std::countl_zero(kUncarriedBits);

bool suits_short_row() {
  return has_usual_texture() && state.tline_precision <= kShortRowPrecision;
}

// Calls `paint` with the number and the colour of each of the pixels that is not transparent.
template <typename PaintPixel>
[[gnu::always_inline]] inline void sample_few(int32_t count, TextureWalk walk, PaintPixel paint) {
  constexpr uint64_t kOutsideBits = ~both_axes(kDefaultMap.width - 1, kDefaultMap.height - 1);
  constexpr int32_t kToMapRow = 32 - std::countr_zero(uint32_t{kDefaultMap.width});
  const uint64_t wraps = both_axes(cell_mask(reg::kTlineWrapX), cell_mask(reg::kTlineWrapY));
  const uint64_t offsets = both_axes(ram[reg::kTlineOffsetX], ram[reg::kTlineOffsetY]);
  const int32_t precision = state.tline_precision;
  const uint64_t step = both_axes(walk.step_u.bits() & kUncarriedBits, walk.step_v.bits());
  uint64_t place = both_axes(walk.u.bits() & kUncarriedBits, walk.v.bits());
#pragma GCC unroll 8
  for (int32_t i = 0; i < kShortRow; ++i, place += step) {
    if (i == count) break;
    const uint64_t texels = place >> precision;
    const uint64_t cell = (texels >> 3 & wraps) + offsets;
    if ((cell & kOutsideBits) != 0) continue;
    const auto index = static_cast<uint32_t>(cell + (cell >> kToMapRow));
    const size_t tile = ram[default_cell_address(index)];
    if (tile == 0) continue;
    const Octet row = load_octet(&ram[kSpriteOffsets[tile] + (texels >> 32 & 7) * kRowBytes]);
    const uint32_t entry = ram[reg::kDrawPalette + size_t{row >> (texels & 7) * 4 & kColourMask}];
    if (entry >= kPaletteSize) [[unlikely]] {
      continue;
    }
    paint(i, entry);
  }
}

[[gnu::flatten, gnu::noinline]] void draw_short_column(int32_t x, int32_t top, int32_t count,
                                                       TextureWalk walk) {
  lua::charge_system(kCyclesPerTexel * count);
  Byte* const pairs = &ram[region::kScreen + pixel_offset(x, top)];
  const uint32_t kept = kOtherSides[x & 1];
  const uint32_t to_side = x % 2 == 0 ? 1 : 16;
  sample_few(count, walk, [&](ptrdiff_t i, uint32_t colour) {
    pairs[i * kRowBytes] = static_cast<Byte>((pairs[i * kRowBytes] & kept) | colour * to_side);
  });
}

// The row is gathered in an octet, and painted once.
[[gnu::always_inline]] inline void draw_short_row(int32_t left, int32_t count, int32_t y,
                                                  TextureWalk walk) {
  Octet colours = 0;
  Octet mask = 0;
  sample_few(count, walk, [&](int32_t i, uint32_t colour) {
    colours |= colour << 4 * i;
    mask |= Octet{kColourMask} << 4 * i;
  });
  const int32_t at = word_at(left);
  const int32_t shift = 4 * (left - 2 * at);
  Byte* const pixels = PlainBrush::pixels_of_row(y) + at;
  store(pixels, (load<uint64_t>(pixels) & ~(uint64_t{mask} << shift)) | uint64_t{colours} << shift);
}

}  // namespace

[[gnu::flatten, gnu::noinline]] void draw_textured_line(int32_t x0, int32_t y0, int32_t x1,
                                                        int32_t y1, TextureWalk walk,
                                                        int32_t layers) {
  x0 -= camera_x();
  x1 -= camera_x();
  y0 -= camera_y();
  y1 -= camera_y();
  if (!kHasVectors) return draw_texture_pixelwise(LineWalk(x0, y0, x1, y1), walk, layers);
  if (y0 != y1) {
    if (x0 == x1 && y1 > y0 && y1 - y0 < kShortRow && layers == 0 && suits_short_row() &&
        is_unclipped({x0, y0, x0 + 1, y1 + 1})) {
      return draw_short_column(x0, y0, y1 - y0 + 1, walk);
    }
    return draw_slanted(x0, y0, x1, y1, walk, layers);
  }
  const Box clip = clip_box();
  const int32_t left = std::max(std::min(x0, x1), clip.left);
  const int32_t right = std::min(std::max(x0, x1) + 1, clip.right);
  if (left >= right || y0 < clip.top || y0 >= clip.bottom) return;
  lua::charge_system(kCyclesPerTexel * (right - left));
  if (left != x0 || x1 < x0) {
    const int32_t direction = x1 < x0 ? -1 : 1;
    walk = walk_from(walk, (left - x0) * direction, direction);
  }
  if (right - left <= kShortRow && layers == 0 && suits_short_row()) {
    draw_short_row(left, right - left, y0, walk);
  } else if (avx2::kIsBuilt && suits_avx2_texture(layers)) {
    // This is quicker than the wide form, whose gathers are slow on AMD's processors.
    avx2::draw_textured_row(left, right, y0, walk);
  } else if (wide::kIsBuilt && suits_wide_ink() && !has_feature(kFeatureOutsideValues)) {
    wide::draw_textured_row(left, right, y0, layers, walk);
  } else {
    (needs_general_ink() ? draw_row<true> : draw_row<false>)(left, right, y0, layers, walk);
  }
}

[[gnu::flatten, gnu::noinline]] void draw_any_textured_span(int32_t x0, int32_t x1, int32_t y,
                                                            TextureWalk walk) {
  const int32_t left = x0 - camera_x();
  const int32_t count = x1 - x0 + 1;
  const int32_t row = y - camera_y();
  if (kHasVectors && count > 0 && count <= kShortRow &&
      is_unclipped({left, row, left + count, row + 1}) && suits_short_row()) {
    lua::charge_system(kCyclesPerTexel * count);
    return draw_short_row(left, count, row, walk);
  }
  draw_textured_line(x0, y, x1, y, walk, 0);
}

void draw_textured_span(int32_t x0, int32_t x1, int32_t y, TextureWalk walk) {
  if (avx2::kIsBuilt && avx2::is_usable) return avx2::draw_textured_span(x0, x1, y, walk);
  draw_any_textured_span(x0, x1, y, walk);
}

}  // namespace cw::machine
