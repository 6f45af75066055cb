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
// Vectors run up to a word past the last pixel.
constexpr int32_t kCapacity = kScreenSide + kWordPixels;

// One map coordinate of eight pixels at a time, wrapping at 32 bits.
class Coordinate {
 public:
  Coordinate(Fixed start, Fixed step, int32_t wrap_register, int32_t offset_register)
      : step_(step.bits()),
        raw_(U32x4{0, step_, 2 * step_, 3 * step_} + start.bits()),
        cell_mask_(cell_mask(wrap_register)),
        cell_offset_(ram[offset_register]) {}

  // In texels.
  U16x8 next() {
    const auto to_texels = [&](U32x4 raw) {
      return std::bit_cast<U32x4>(std::bit_cast<I32x4>(raw) >> precision_);
    };
    const U16x8 texels = narrow(to_texels(raw_), to_texels(raw_ + 4 * step_));
    raw_ += kBatch * step_;
    return texels;
  }

  U16x8 cells_of(U16x8 texels) const { return (texels >> 3 & cell_mask_) + cell_offset_; }

 private:
  uint32_t step_;
  U32x4 raw_;
  uint16_t cell_mask_;
  uint16_t cell_offset_;
  int32_t precision_ = state.tline_precision;
};

U16x8 splat_lanes(int32_t value) { return U16x8{} + static_cast<uint16_t>(value); }

// All ones in each lane of `lanes` that is below `limit`. Lanes are 0 to 32767.
U16x8 lanes_below(U16x8 lanes, int32_t limit) {
  return std::bit_cast<U16x8>(std::bit_cast<I16x8>(lanes) <
                              static_cast<int16_t>(std::min<int32_t>(limit, INT16_MAX)));
}

// What is known of each pixel. It is static, so that the lanes past the last one hold something.
struct Samples {
  uint16_t cell_addresses[kCapacity];
  uint16_t offsets_in_sprite[kCapacity];
  uint16_t notes[kCapacity];  // kOddColumn and kNoIndex.
  uint8_t tiles[kCapacity];
  uint8_t texel_pairs[kCapacity];
};

constexpr uint8_t kOddColumn = 1;

alignas(kVectorBytes) Samples samples;

void locate(const TextureWalk& walk, int32_t count) {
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
  for (int32_t i = 0; i < count; ++i) {
    const uint8_t tile = ram[samples.cell_addresses[i]];
    samples.tiles[i] = tile;
    samples.texel_pairs[i] = sheet[kSpriteOffsets[tile] + samples.offsets_in_sprite[i]];
  }
  if (layers == 0) return;
  for (int32_t i = 0; i < count; ++i) {
    samples.notes[i] |= (sprite_flags(samples.tiles[i]) & layers) == 0 ? kNoIndex : 0;
  }
}

// The texels of 16 pixels from the i-th, with `kNoIndex` set where there is nothing to draw.
U8x16 texels_from(int32_t i) {
  const uint8_t zero_note = has_feature(kFeatureDrawTileZero) ? 0 : kNoIndex;
  const U8x16 notes = even_bytes(load(&samples.notes[i]), load(&samples.notes[i + kBatch]));
  const U8x16 is_zero = as_bytes(load(&samples.tiles[i]) == 0);
  return pick_nibbles(load(&samples.texel_pairs[i]), as_bytes((notes & kOddColumn) != 0)) |
         (notes & kNoIndex) | (is_zero & zero_note);
}

template <bool kGeneral>
[[gnu::flatten, gnu::noinline]] void draw_row(Box box, int32_t x0, int32_t direction,
                                              const TextureWalk& walk, int32_t layers) {
  const int32_t y = box.top;

  // Sampling from the start of a byte lines the texels up with the screen's nibbles.
  const int32_t first_byte = word_at(box.left);
  const int32_t start = 2 * first_byte;
  const int32_t count = box.right - start;
  const SpriteInk<kGeneral> ink;
  locate(walk_from(walk, (start - x0) * direction, direction), count);
  fetch(count, layers);

  const SpanMask span(box.left, box.right);
  for (int32_t left = start; left < box.right; left += kWordPixels) {
    const int32_t at = word_at(left);
    const U8x16 texels = texels_from(2 * at - start);
    const U8x16 odd_texels = as_bytes(std::bit_cast<U16x8>(texels) >> 8);
    ink.paint_words(at, y, y, even_bytes(texels, texels), even_bytes(odd_texels, odd_texels),
                    as_bytes(U64x2{} + span.word(at)));
  }
}

template <bool kGeneral>
[[gnu::flatten, gnu::noinline]] void draw_slanted(int32_t x0, int32_t y0, int32_t x1, int32_t y1,
                                                  const TextureWalk& walk, int32_t layers) {
  const LineWalk line(x0, y0, x1, y1);
  if (line.count() == 0) return;
  lua::charge_system(kCyclesPerTexel * line.count());
  const SpriteInk<kGeneral> ink;
  locate(walk_from(walk, line.first_number(), line.number_step()), line.count());
  fetch(line.count(), layers);
  for (int32_t first = 0; first < line.count(); first += kVectorBytes) {
    const Shades shades = ink.shade(texels_from(first));
    const int32_t end = std::min(first + kVectorBytes, line.count());
    for (int32_t i = first; i < end; ++i) {
      ink.plot(line.x(i), line.y(i), shades, i - first);
    }
  }
}

// Carts that correct for perspective draw a few pixels a call, too few to repay setting up vectors.
constexpr int32_t kShortRow = 8;

bool suits_short_row() {
  return read_u32(reg::kSheetPage) == kDefaultMapping && ram[reg::kBitplanes] == kAllBitplanes &&
         (ram[reg::kFeatures] & (kFeatureDrawTileZero | kFeatureOutsideValues)) == 0 &&
         !sprites_are_patterned();
}

[[gnu::noinline]] void draw_short_row(int32_t left, int32_t right, int32_t y, TextureWalk walk) {
  const int32_t precision = state.tline_precision;
  const int32_t wrap_x = cell_mask(reg::kTlineWrapX);
  const int32_t wrap_y = cell_mask(reg::kTlineWrapY);
  const int32_t offset_x = ram[reg::kTlineOffsetX];
  const int32_t offset_y = ram[reg::kTlineOffsetY];
  Byte* const row = &ram[region::kScreen + y * kRowBytes];
  for (int32_t x = left; x < right; ++x) {
    const int32_t u = walk.u.raw() >> precision;
    const int32_t v = walk.v.raw() >> precision;
    walk.u = walk.u + walk.step_u;
    walk.v = walk.v + walk.step_v;
    const int32_t cell_x = (u >> 3 & wrap_x) + offset_x;
    const int32_t cell_y = (v >> 3 & wrap_y) + offset_y;
    if (!kDefaultMap.contains(cell_x, cell_y)) continue;
    const int32_t tile = ram[kDefaultMap.address(cell_x, cell_y)];
    const int32_t texel = nibble_of(ram[kSpriteOffsets[tile] + pixel_offset(u & 7, v & 7)], u);
    const int32_t entry = ram[reg::kDrawPalette + texel];
    if (tile != 0 && (entry & kAnyTransparent) == 0) set_nibble(row[x >> 1], x, entry);
  }
}

}  // namespace

void draw_textured_line(int32_t x0, int32_t y0, int32_t x1, int32_t y1, const TextureWalk& walk,
                        int32_t layers) {
  x0 -= camera_x();
  x1 -= camera_x();
  y0 -= camera_y();
  y1 -= camera_y();
  if (!kHasVectors) return draw_texture_pixelwise(LineWalk(x0, y0, x1, y1), walk, layers);
  if (y0 != y1) {
    (needs_general_ink() ? draw_slanted<true> : draw_slanted<false>)(x0, y0, x1, y1, walk, layers);
    return;
  }
  const Box box = intersect(clip_box(), {std::min(x0, x1), y0, std::max(x0, x1) + 1, y0 + 1});
  if (box.is_empty()) return;
  lua::charge_system(kCyclesPerTexel * box.width());
  const int32_t direction = x1 < x0 ? -1 : 1;
  if (box.width() <= kShortRow && layers == 0 && suits_short_row()) {
    draw_short_row(box.left, box.right, y0,
                   walk_from(walk, (box.left - x0) * direction, direction));
  } else {
    (needs_general_ink() ? draw_row<true> : draw_row<false>)(box, x0, direction, walk, layers);
  }
}

}  // namespace cw::machine
