#include "runtime/machine/graphics/sprites.h"

#include <algorithm>
#include <cstdlib>

#include "runtime/lua/cycles.h"
#include "runtime/machine/graphics/octet_ink.h"
#include "runtime/machine/graphics/sheet.h"
#include "runtime/machine/graphics/strip.h"

namespace cw::machine {
namespace {

constexpr int32_t kSheetEnd = kScreenSide * Fixed::kOne;
constexpr Axis kNothing{};

bool is_in_sheet(int64_t position) { return position >= 0 && position < kSheetEnd; }

// Keeps the pixels that are between `low` and `high` and whose texels are in the sheet.
Axis visible_part(int32_t start, int32_t size, int64_t position, int32_t step, int32_t low,
                  int32_t high) {
  int32_t first = std::max(start, low);
  int32_t end = std::min(start + size, high);
  const auto position_at = [&](int32_t pixel) { return position + int64_t{pixel - start} * step; };
  while (first < end && !is_in_sheet(position_at(first))) {
    ++first;
  }
  while (first < end && !is_in_sheet(position_at(end - 1))) {
    --end;
  }
  return {first, end, static_cast<int32_t>(position_at(first)), step};
}

// Samples at pixel centres. A flip mirrors the texels that were chosen, not the pixels.
Axis stretched_axis(const Stretch& stretch, int32_t camera, int32_t low, int32_t high) {
  if (stretch.size == 0 || stretch.sheet_size <= 0 || stretch.sheet_size > kScreenSide) {
    return kNothing;
  }
  const int32_t size = std::abs(stretch.size);
  const int32_t start = stretch.start - camera + std::min<int32_t>(stretch.size, 0);
  if (start >= high || start + size <= low) return kNothing;
  const int32_t step = stretch.sheet_size * Fixed::kOne / size;
  const int64_t sheet_start = int64_t{stretch.sheet_start} * Fixed::kOne;
  if (stretch.flip == (stretch.size < 0)) {
    return visible_part(start, size, sheet_start + step / 2, step, low, high);
  }
  const int64_t sheet_last = sheet_start + stretch.sheet_size * Fixed::kOne - 1;
  return visible_part(start, size, sheet_last - step / 2, -step, low, high);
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
[[gnu::flatten, gnu::noinline]] void draw_strips(Axis columns, Axis rows) {
  const Byte* const sheet = sheet_for(rows);
  const SpriteInk<kGeneral> ink;
  const int32_t stride = std::abs(columns.step);
  const int32_t widest =
      stride <= 2 * Fixed::kOne ? kWordPixels : Strip::kMaxTexelSpan * Fixed::kOne / stride + 1;
  for (int32_t left = columns.first; left < columns.end;) {
    const int32_t right = std::min({Strip::end_of_word(left), left + widest, columns.end});
    const Strip strip = stride == Fixed::kOne
                            ? Strip::unscaled(left, right, columns.texel_at(left), columns.step)
                            : Strip::scaled(left, right, columns);
    strip.draw(ink, sheet, rows);
    left = right;
  }
}

void draw_texels(const Axis& columns, const Axis& rows) {
  if (columns.size() <= 0 || rows.size() <= 0) return;
  lua::charge_system(kCyclesPerTexel * columns.size() * rows.size());
  if (!kHasVectors) {
    OctetInk().draw(sheet_for(rows), columns, rows);
  } else if (needs_general_ink()) [[unlikely]] {
    draw_strips<true>(columns, rows);
  } else {
    draw_strips<false>(columns, rows);
  }
}

}  // namespace

void draw_sprite(int32_t sprite, int32_t x, int32_t y, int32_t width, int32_t height, bool flip_x,
                 bool flip_y) {
  if (static_cast<uint32_t>(sprite) >= kSpriteCount) return;
  const Box clip = clip_box();
  draw_texels(
      sprite_axis(sprite_left(sprite), x - camera_x(), width, flip_x, clip.left, clip.right),
      sprite_axis(sprite_top(sprite), y - camera_y(), height, flip_y, clip.top, clip.bottom));
}

[[gnu::flatten]] void draw_stretched(const Stretch& horizontal, const Stretch& vertical) {
  const Box clip = clip_box();
  draw_texels(stretched_axis(horizontal, camera_x(), clip.left, clip.right),
              stretched_axis(vertical, camera_y(), clip.top, clip.bottom));
}

}  // namespace cw::machine
