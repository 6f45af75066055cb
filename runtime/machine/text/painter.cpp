#include "runtime/machine/text/painter.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "runtime/machine/graphics/brush.h"
#include "runtime/machine/graphics/stencil.h"
#include "runtime/machine/registers.h"
#include "runtime/machine/text/narrow_text.h"

namespace cw::machine::text {
namespace {

// The pixels of one styled glyph. It has room for a padded cell at twice the size, and a border of
// one pixel for an outline.
struct Mask {
  static constexpr int32_t kMaxHeight = 2 * (kGlyphSize + 1) + 2;

  std::array<uint32_t, kMaxHeight> rows = {};
  int32_t height = 0;

  void draw(int32_t x, int32_t y, int32_t colour) const {
    draw_stencil(x - 1, y - 1, std::span(rows).first(height), colour);
  }
};

// Moves bit i of a 16-bit row to bit 2i.
constexpr uint32_t spread(uint32_t row) {
  row = (row | row << 8) & 0x00ff00ff;
  row = (row | row << 4) & 0x0f0f0f0f;
  row = (row | row << 2) & 0x33333333;
  return (row | row << 1) & 0x55555555;
}

uint32_t widen(uint32_t row, const Style& style) {
  if (style.scale_x() == 1) return row;
  const bool dotted = style.has(kPinball) || (style.has(kStriped) && !style.has(kTall));
  if (!dotted) return spread(row) * 3;
  return style.has(kLeftDots) ? spread(row) : spread(row) << 1;
}

Mask ink_of(const Glyph& glyph, const Style& style, int32_t padding) {
  const int32_t width = std::min(glyph.advance, kGlyphSize);
  const int32_t height = std::min(glyph.height, kGlyphSize);
  const uint32_t columns = (1U << width) - 1;
  const uint32_t inversion = style.has(kInverted) ? (1U << (width + padding)) - 1 : 0;
  const bool doubles_rows = style.has(kTall) && !style.has(kStriped | kPinball);

  Mask ink = {.height = (height + padding) * style.scale_y() + 2};
  for (int32_t y = -padding; y < height; ++y) {
    const uint32_t row = y < 0 ? 0 : (glyph.bitmap >> y * kGlyphSize) & columns;
    const int32_t top = (y + padding) * style.scale_y() + 1;
    ink.rows[top] = widen((row << padding) ^ inversion, style) << 1;
    if (doubles_rows) ink.rows[top + 1] = ink.rows[top];
  }
  return ink;
}

// `sides` has a bit each for the left neighbour, the pixel itself and the right neighbour.
constexpr uint32_t smear(uint32_t row, int32_t sides) {
  return ((sides & 1) != 0 ? row >> 1 : 0) | ((sides & 2) != 0 ? row : 0) |
         ((sides & 4) != 0 ? row << 1 : 0);
}

Mask outline_of(const Mask& ink, int32_t neighbours) {
  const int32_t above = neighbours & 7;
  const int32_t beside = (neighbours >> 3 & 1) | (neighbours >> 2 & 4);
  const int32_t below = neighbours >> 5;
  Mask outline = {.height = ink.height};
  for (int32_t y = 1; y < ink.height - 1; ++y) {
    outline.rows[y - 1] |= smear(ink.rows[y], above);
    outline.rows[y] |= smear(ink.rows[y], beside);
    outline.rows[y + 1] |= smear(ink.rows[y], below);
  }
  for (int32_t y = 0; y < ink.height; ++y) {
    outline.rows[y] &= ~ink.rows[y];
  }
  return outline;
}

// Unlike the glyph, its background obeys the fill pattern.
void fill_background(const Box& cell, int32_t colour) {
  const Box box = intersect(clip_box(), to_screen(cell));
  if (box.is_empty()) return;
  const Byte pen = std::exchange(ram[reg::kPen], static_cast<Byte>(colour));
  Brush::from_pen().fill(box);
  ram[reg::kPen] = pen;
}

// Glyphs side by side in 32 columns, so that each row of them reaches the screen at once.
class Run {
 public:
  static constexpr int32_t kWidth = 32;

  void add(Bitmap bitmap, int32_t width, int32_t column) {
    const uint64_t columns = ((1U << width) - 1) * 0x1'0000'0001;
#pragma GCC unroll 4
    for (int32_t row = 0; row < kPairs; ++row) {
      pairs_[row] |= (bitmap >> row * kGlyphSize & columns) << column;
    }
  }

  void draw(int32_t x, int32_t y, int32_t height) const {
    std::array<uint32_t, kGlyphSize> rows;
#pragma GCC unroll 4
    for (int32_t row = 0; row < kPairs; ++row) {
      rows[row] = static_cast<uint32_t>(pairs_[row]);
      rows[row + kPairs] = static_cast<uint32_t>(pairs_[row] >> kWidth);
    }
    const std::span<const uint32_t> cell = std::span(rows).first(std::min(height, kGlyphSize));
    draw_stencil(x, y, cell, ram[reg::kPen]);
  }

 private:
  static constexpr int32_t kPairs = kGlyphSize / 2;

  // Each word holds a row and the one four below it, which is how they lie in a bitmap.
  std::array<uint64_t, kPairs> pairs_ = {};
};

[[gnu::noinline]] int32_t draw_in_runs(std::string_view text, const Typeface& typeface, int32_t x,
                                       int32_t y) {
  const int32_t height =
      typeface.is_custom ? typeface.height : std::min(typeface.height, kInkedRows);
  for (size_t i = 0; i < text.size();) {
    Run run;
    int32_t column = 0;
    for (; i < text.size(); ++i) {
      const Glyph glyph = typeface.glyph(text[i]);
      const int32_t width = std::min(glyph.advance, kGlyphSize);
      if (column + width > Run::kWidth) break;
      if (glyph.offset_y == typeface.offset_y) [[likely]] {
        run.add(glyph.bitmap, width, column);
      } else {
        draw_glyph(typeface.glyph(text[i]), {}, x + column, y);
      }
      column += glyph.advance;
    }
    run.draw(x + typeface.offset_x, y + typeface.offset_y, height);
    x += column;
  }
  return x;
}

bool suits_narrow_text(std::string_view text, const Typeface& typeface) {
  return !typeface.is_custom && typeface.advance == kNarrowAdvance &&
         typeface.height >= kInkedRows && !is_remapped() &&
         std::ranges::all_of(text, [](uint8_t character) { return character < kFirstWide; });
}

}  // namespace

void draw_glyph(const Glyph& glyph, const Style& style, int32_t x, int32_t y) {
  x += glyph.offset_x;
  y += glyph.offset_y;
  if (style.is_plain()) {
    Run run;
    run.add(glyph.bitmap, std::min(glyph.advance, kGlyphSize), 0);
    return run.draw(x, y, glyph.height);
  }

  const int32_t padding = style.has(kPadded) ? 1 : 0;
  const int32_t left = x - padding * style.scale_x();
  const int32_t top = y - padding * style.scale_y();
  if (style.has(kBackground)) {
    const int32_t right = x + glyph.advance * style.scale_x();
    const int32_t bottom = y + glyph.height * style.scale_y();
    fill_background({left, top, right, bottom}, style.background);
  }

  const Mask ink = ink_of(glyph, style, padding);
  if (style.has(kOutlined)) outline_of(ink, style.outline).draw(left, top, style.outline_colour);
  if (!style.has(kHollow)) ink.draw(left, top, ram[reg::kPen]);

  if (style.has(kUnderlined)) {
    // The console does not lengthen the line under wide text.
    const int32_t row = y + std::min(glyph.height, kGlyphSize) * style.scale_y();
    fill_flat(left, row, glyph.advance + 1, 1, ram[reg::kPen]);
  }
}

int32_t draw_plain_text(std::string_view text, const Typeface& typeface, int32_t x, int32_t y) {
  if (!kHasVectors || !suits_narrow_text(text, typeface)) return draw_in_runs(text, typeface, x, y);
  draw_narrow_text(text, x + typeface.offset_x, y + typeface.offset_y);
  return x + static_cast<int32_t>(text.size()) * kNarrowAdvance;
}

}  // namespace cw::machine::text
