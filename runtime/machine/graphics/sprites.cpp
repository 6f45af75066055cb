#include "runtime/machine/graphics/sprites.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "runtime/lua/cycles.h"
#include "runtime/machine/graphics/octet_ink.h"
#include "runtime/machine/graphics/sheet.h"
#include "runtime/machine/graphics/stamp.h"
#include "runtime/machine/graphics/stretch.h"
#include "runtime/machine/graphics/strip.h"
#include "runtime/machine/graphics/unscaled.h"

namespace cw::machine {
namespace {

constexpr int32_t kSheetEnd = kScreenSide * Fixed::kOne;

bool is_in_sheet(int64_t position) { return position >= 0 && position < kSheetEnd; }

// Drops the pixels whose texels are not in the sheet.
[[gnu::noinline]] Axis part_in_sheet(const Stretch& stretch, int32_t camera, int32_t low,
                                     int32_t high) {
  if (stretch.sheet_size <= 0 || stretch.sheet_size > kScreenSide) return {};
  const Axis visible = visible_part(stretch, 0, camera, low, high);
  const auto position_at = [&](int32_t pixel) {
    return int64_t{stretch.sheet_start} * Fixed::kOne + visible.position_at(pixel);
  };
  int32_t first = visible.first;
  int32_t end = visible.end;
  while (first < end && !is_in_sheet(position_at(first))) {
    ++first;
  }
  while (first < end && !is_in_sheet(position_at(end - 1))) {
    --end;
  }
  return {first, end, static_cast<int32_t>(position_at(first)), visible.step};
}

[[gnu::always_inline]] inline Axis stretched_axis(const Stretch& stretch, int32_t camera,
                                                  int32_t low, int32_t high) {
  if (!lies_in_sheet(stretch)) return part_in_sheet(stretch, camera, low, high);
  return visible_part(stretch, stretch.sheet_start, camera, low, high);
}

Axis sprite_axis(int32_t texel, int32_t start, int32_t size, bool flip, int32_t low, int32_t high) {
  const int32_t in_sheet = std::min(size, kScreenSide - texel);
  const int32_t first = std::max(flip ? start + size - in_sheet : start, low);
  const int32_t end = std::min(start + (flip ? size : in_sheet), high);
  texel += flip ? start + size - 1 - first : first - start;
  return {first, end, Fixed(texel).raw(), flip ? -Fixed::kOne : Fixed::kOne};
}

bool lies_in_word(const Axis& columns) {
  return columns.rightmost_texel() / 2 - columns.leftmost_texel() / 2 < kWordBytes;
}

const Byte* sheet_for(const Axis& rows) {
  return source_sheet(rows.texel_at(rows.first), rows.texel_at(rows.end - 1));
}

template <bool kGeneral>
[[gnu::flatten, gnu::noinline]] void draw_words(Axis columns, Axis rows) {
  const Byte* const sheet = sheet_for(rows);
  const SpriteInk<kGeneral> ink;
  draw_in_words(ink, sheet, columns, rows);
}

[[gnu::flatten, gnu::noinline]] void draw_vectors(Axis columns, Axis rows) {
  const Byte* const sheet = sheet_for(rows);
  draw_in_vectors(SpriteInk<false>(), sheet, columns, rows);
}

// A fast path for raycasters, which draw a wall with one call for each column.
[[gnu::flatten, gnu::noinline]] void draw_column(int32_t x, int32_t column, Axis rows) {
  const Byte* const source = sheet_for(rows) + column / 2;
  const U8x16 is_high_nibble = splat(column % 2 == 0 ? 0 : 0xff);
  std::array<uint8_t, kScreenSide> pairs = {};
#pragma GCC unroll 4
  for (ptrdiff_t i = 0; i < rows.size(); ++i) {
    pairs[i] = source[ptrdiff_t{rows.texel_at(rows.first + i)} * kRowBytes];
  }
  const SpriteInk<false> ink(x & 1);
  for (int32_t i = 0; i < rows.size(); i += kVectorBytes) {
    ink.paint_column(x, rows.first + i, std::min(rows.size() - i, kVectorBytes),
                     pick_nibbles(load(&pairs[i]), is_high_nibble));
  }
}

[[gnu::always_inline]] inline void draw_texels(const Axis& columns, const Axis& rows) {
  if (columns.size() <= 0 || rows.size() <= 0) return;
  lua::charge_system(kCyclesPerTexel * columns.size() * rows.size());
  if (!kHasVectors) return OctetInk().draw(sheet_for(rows), columns, rows);
  if (columns.size() == 1 && !needs_general_ink()) {
    draw_column(columns.first, columns.texel_at(columns.first), rows);
  } else if (wide::kIsBuilt && suits_wide_ink()) {
    wide::draw_texels(columns, rows);
  } else if (avx2::kIsBuilt && lies_in_word(columns) && suits_avx2_ink()) {
    avx2::draw_narrow_texels(columns, rows);
  } else if (avx2::kIsBuilt && std::abs(columns.step) <= Fixed::kOne && suits_avx2_ink()) {
    avx2::draw_texels(columns, rows);
  } else if (columns.is_unscaled()) {
    draw_unscaled(sheet_for(rows), columns, rows);
  } else if (needs_general_ink()) {
    draw_words<true>(columns, rows);
  } else if (suits_vectors(columns) && columns.size() > kWordPixels) {
    draw_vectors(columns, rows);
  } else {
    draw_words<false>(columns, rows);
  }
}

[[gnu::flatten, gnu::noinline]] void draw_any_sprite(int32_t sprite, int32_t x, int32_t y,
                                                     int32_t width, int32_t height, bool flip_x,
                                                     bool flip_y) {
  const Box clip = clip_box();
  draw_texels(sprite_axis(sprite_left(sprite), x, width, flip_x, clip.left, clip.right),
              sprite_axis(sprite_top(sprite), y, height, flip_y, clip.top, clip.bottom));
}

[[gnu::flatten, gnu::noinline]] void draw_any_stretch(const Stretch& horizontal,
                                                      const Stretch& vertical) {
  const Box clip = clip_box();
  const Axis rows = stretched_axis(vertical, camera_y(), clip.top, clip.bottom);
  if (rows.size() <= 0) return;
  draw_texels(stretched_axis(horizontal, camera_x(), clip.left, clip.right), rows);
}

// A fast path for roads and floors, which carts draw with one call for each row.
[[gnu::flatten, gnu::noinline]] void draw_stretched_row(const Stretch& horizontal, int32_t y,
                                                        int32_t row) {
  const Box clip = clip_box();
  if (y < clip.top || y >= clip.bottom || row < 0 || row >= kScreenSide) return;
  const Axis columns = stretched_axis(horizontal, camera_x(), clip.left, clip.right);
  const Axis rows = {y, y + 1, row * Fixed::kOne, Fixed::kOne};
  if (columns.size() <= 0 || !suits_vectors(columns) || !has_usual_ink()) {
    return draw_texels(columns, rows);
  }
  draw_in_vectors(SpriteInk<false>(), &ram[region::kSheet], columns, rows);
  lua::charge_system(kCyclesPerTexel * columns.size());
}

}  // namespace

[[gnu::flatten]] void draw_sprite(int32_t sprite, int32_t x, int32_t y, int32_t width,
                                  int32_t height, bool flip_x, bool flip_y) {
  if (static_cast<uint32_t>(sprite) >= kSpriteCount) return;
  x -= camera_x();
  y -= camera_y();
  if (misses_screen({x, y, x + width, y + height})) return;
  // One whole cell is the commonest call of all.
  const bool is_cell = kHasVectors && width == kSpriteSide && height == kSpriteSide && !flip_y;
  if (avx2::kIsBuilt && is_cell && suits_avx2_ink()) {
    avx2::draw_cell(sprite, x, y, flip_x);
  } else if (is_cell && is_unclipped({x, y, x + kSpriteSide, y + kSpriteSide}) && has_usual_ink()) {
    const SpriteInk<false> ink(Stamp::first_side(x, flip_x));
    const Stamp stamp(x, x, x + kSpriteSide, flip_x);
    stamp.draw(ink, &ram[region::kSheet + kSpriteOffsets[sprite]], y);
    lua::charge_system(kCyclesPerTexel * kSpriteSide * kSpriteSide);
  } else {
    draw_any_sprite(sprite, x, y, width, height, flip_x, flip_y);
  }
}

[[gnu::flatten]] void draw_cell(int32_t sprite, int32_t x, int32_t y) {
  draw_sprite(sprite, x, y, kSpriteSide, kSpriteSide, false, false);
}

void draw_stretched(const Stretch& horizontal, const Stretch& vertical) {
  if (kHasVectors && vertical.size == 1 && vertical.sheet_size == 1) {
    const int32_t y = vertical.start - camera_y();
    if (avx2::kIsBuilt && suits_avx2_ink() && lies_in_sheet(horizontal)) {
      return avx2::draw_stretched_row(horizontal, y, vertical.sheet_start);
    }
    return draw_stretched_row(horizontal, y, vertical.sheet_start);
  }
  draw_any_stretch(horizontal, vertical);
}

}  // namespace cw::machine
