#include "runtime/machine/graphics/sprites.h"

#include <algorithm>
#include <cstdlib>

#include "runtime/lua/cycles.h"
#include "runtime/machine/graphics/octet_ink.h"
#include "runtime/machine/graphics/sheet.h"
#include "runtime/machine/graphics/stamp.h"
#include "runtime/machine/graphics/strip.h"

namespace cw::machine {
namespace {

constexpr int32_t kSheetEnd = kScreenSide * Fixed::kOne;
constexpr Axis kNothing{};

// Drops the pixels whose texels are not in the sheet. `position` is that of pixel `first`.
[[gnu::noinline]] Axis part_in_sheet(int32_t first, int32_t end, int64_t position, int32_t step) {
  const auto is_in_sheet = [&, start = first](int32_t pixel) {
    const int64_t at = position + int64_t{pixel - start} * step;
    return at >= 0 && at < kSheetEnd;
  };
  const int32_t start = first;
  while (first < end && !is_in_sheet(first)) {
    ++first;
  }
  while (first < end && !is_in_sheet(end - 1)) {
    --end;
  }
  return {first, end, static_cast<int32_t>(position + int64_t{first - start} * step), step};
}

// Samples at pixel centres. A flip mirrors the texels that were chosen, not the pixels.
[[gnu::always_inline]] inline Axis stretched_axis(const Stretch& stretch, int32_t camera,
                                                  int32_t low, int32_t high) {
  if (stretch.sheet_size <= 0 || stretch.sheet_size > kScreenSide) return kNothing;
  const int32_t size = std::abs(stretch.size);
  const int32_t start = stretch.start - camera + std::min<int32_t>(stretch.size, 0);
  const int32_t first = std::max(start, low);
  const int32_t end = std::min(start + size, high);
  if (first >= end) return kNothing;

  const int32_t length = stretch.sheet_size * Fixed::kOne;
  int32_t step = length / size;
  int32_t offset = step / 2 + (first - start) * step;
  if (stretch.flip != (stretch.size < 0)) {
    offset = length - 1 - offset;
    step = -step;
  }
  if (stretch.sheet_start < 0 || stretch.sheet_start + stretch.sheet_size > kScreenSide) {
    return part_in_sheet(first, end, int64_t{stretch.sheet_start} * Fixed::kOne + offset, step);
  }
  return {first, end, stretch.sheet_start * Fixed::kOne + offset, step};
}

Axis sprite_axis(int32_t texel, int32_t start, int32_t size, bool flip, int32_t low, int32_t high) {
  const int32_t in_sheet = std::min(size, kScreenSide - texel);
  const int32_t first = std::max(flip ? start + size - in_sheet : start, low);
  const int32_t end = std::min(start + (flip ? size : in_sheet), high);
  texel += flip ? start + size - 1 - first : first - start;
  return {first, end, Fixed(texel).raw(), flip ? -Fixed::kOne : Fixed::kOne};
}

const Byte* sheet_for(const Axis& rows) {
  return source_sheet(rows.texel_at(rows.first), rows.texel_at(rows.end - 1));
}

template <bool kGeneral>
[[gnu::flatten, gnu::noinline]] void draw_stamps(Axis columns, Axis rows) {
  const Byte* const source_row = sheet_for(rows) + rows.texel_at(rows.first) * kRowBytes;
  const SpriteInk<kGeneral> ink;
  const bool is_mirrored = columns.step < 0;
  const int32_t texel = columns.texel_at(columns.first);
  int32_t source = octet_at(texel);
  for (int32_t x = columns.first - ((is_mirrored ? ~texel : texel) & 7); x < columns.end;
       x += kOctetPixels) {
    const Stamp stamp(x, std::max(x, columns.first), std::min(x + kOctetPixels, columns.end),
                      is_mirrored);
    stamp.draw(ink, source_row + source, rows.step < 0 ? -kRowBytes : kRowBytes, rows.first,
               rows.end);
    source += is_mirrored ? -kOctetBytes : kOctetBytes;
  }
}

template <bool kGeneral>
[[gnu::flatten, gnu::noinline]] void draw_words(Axis columns, Axis rows) {
  const Byte* const sheet = sheet_for(rows);
  const SpriteInk<kGeneral> ink;
  draw_in_words(ink, sheet, columns, rows);
}

[[gnu::flatten, gnu::noinline]] void draw_wide(Axis columns, Axis rows) {
  const Byte* const sheet = sheet_for(rows);
  draw_in_vectors(SpriteInk<false>(), sheet, columns, rows);
}

// Roads and floors are drawn a row to a call.
[[gnu::flatten, gnu::noinline]] void draw_wide_row(Axis columns, int32_t y, int32_t row) {
  const Byte* const source = source_sheet(row, row) + row * kRowBytes;
  draw_in_vectors(SpriteInk<false>(), source, columns, {y, y + 1, 0, 0});
}

[[gnu::always_inline]] inline void draw_texels(const Axis& columns, const Axis& rows) {
  if (columns.size() <= 0 || rows.size() <= 0) return;
  lua::charge_system(kCyclesPerTexel * columns.size() * rows.size());
  if (!kHasVectors) return OctetInk().draw(sheet_for(rows), columns, rows);
  const bool suits_stamps =
      columns.is_unscaled() && rows.is_unscaled() && rows.size() >= Stamp::kRows;
  const bool suits_vectors = std::abs(columns.step) <= Fixed::kOne;
  if (needs_general_ink()) [[unlikely]] {
    (suits_stamps ? draw_stamps<true> : draw_words<true>)(columns, rows);
  } else if (suits_stamps && columns.size() < kVectorPixels) {
    draw_stamps<false>(columns, rows);
  } else if (suits_vectors && rows.size() == 1) {
    draw_wide_row(columns, rows.first, rows.texel_at(rows.first));
  } else if (suits_vectors && columns.size() > kWordPixels) {
    draw_wide(columns, rows);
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

// The commonest call of all: whole cells, the right way up, with nothing clipped.
[[gnu::always_inline]] inline void draw_cells(int32_t sprite, const Box& box, bool flip_x) {
  const SpriteInk<false> ink;
  lua::charge_system(kCyclesPerTexel * box.area());
  const Byte* source = &ram[region::kSheet + kSpriteOffsets[sprite]];
  for (int32_t column = 0; column < box.width(); column += kSpriteSide, source += kOctetBytes) {
    const int32_t x = flip_x ? box.right - kSpriteSide - column : box.left + column;
    const Stamp stamp(x, x, x + kSpriteSide, flip_x);
    for (ptrdiff_t row = 0; row < box.height(); row += kSpriteSide) {
      stamp.draw_cell(ink, source + row * kRowBytes, box.top + row);
    }
  }
}

[[gnu::flatten, gnu::noinline]] void draw_large_sprite(int32_t sprite, int32_t x, int32_t y,
                                                       int32_t width, int32_t height, bool flip_x) {
  const Box box = {x, y, x + width, y + height};
  const bool is_whole_cells = (width | height) % kSpriteSide == 0 && !box.is_empty() &&
                              sprite_left(sprite) + width <= kScreenSide &&
                              sprite_top(sprite) + height <= kScreenSide;
  if (is_whole_cells && is_unclipped(box) && has_usual_ink())
    return draw_cells(sprite, box, flip_x);
  draw_any_sprite(sprite, x, y, width, height, flip_x, false);
}

}  // namespace

[[gnu::flatten]] void draw_sprite(int32_t sprite, int32_t x, int32_t y, int32_t width,
                                  int32_t height, bool flip_x, bool flip_y) {
  if (static_cast<uint32_t>(sprite) >= kSpriteCount) return;
  x -= camera_x();
  y -= camera_y();
  if (kHasVectors && width == kSpriteSide && height == kSpriteSide && !flip_y) {
    const Box cell = {x, y, x + kSpriteSide, y + kSpriteSide};
    if (is_unclipped(cell) && has_usual_ink()) return draw_cells(sprite, cell, flip_x);
  }
  if (misses_screen({x, y, x + width, y + height})) return;
  if (kHasVectors && !flip_y) return draw_large_sprite(sprite, x, y, width, height, flip_x);
  draw_any_sprite(sprite, x, y, width, height, flip_x, flip_y);
}

[[gnu::flatten]] void draw_stretched(const Stretch& horizontal, const Stretch& vertical) {
  const Box clip = clip_box();
  const Axis rows = stretched_axis(vertical, camera_y(), clip.top, clip.bottom);
  if (rows.size() <= 0) return;
  draw_texels(stretched_axis(horizontal, camera_x(), clip.left, clip.right), rows);
}

}  // namespace cw::machine
