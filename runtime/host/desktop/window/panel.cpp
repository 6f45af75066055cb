#include "runtime/host/desktop/window/panel.h"

#include <algorithm>

#include "runtime/machine/text/font.h"

namespace cw::host {
namespace {

namespace font = machine::text;

constexpr int kRowHeight = 8;
constexpr int kPadding = 6;
constexpr int kIndent = 11;
constexpr int kPanelWidth = kIndent + kPanelTextWidth + kPadding - 1;
// Lower than this, the pause menu would show above and below it.
constexpr int kLeastHeight = 10 * kRowHeight + 2 * kPadding;
constexpr std::string_view kCursor = "\x17";

}  // namespace

void fill_area(Picture& picture, int left, int top, int width, int height, uint8_t colour) {
  for (int y = std::max(top, 0); y < std::min<int>(top + height, CW_SCREEN_SIDE); ++y) {
    for (int x = std::max(left, 0); x < std::min<int>(left + width, CW_SCREEN_SIDE); ++x) {
      picture[y * CW_SCREEN_SIDE + x] = colour;
    }
  }
}

void draw_text(Picture& picture, std::string_view text, int left, int top, uint8_t colour) {
  for (const uint8_t glyph : text) {
    for (int y = 0; y < font::kFontHeight; ++y) {
      for (int x = 0; x < font::builtin_advance(glyph); ++x) {
        if (font::is_lit(font::builtin_bitmap(glyph), x, y))
          fill_area(picture, left + x, top + y, 1, 1, colour);
      }
    }
    left += font::builtin_advance(glyph);
  }
}

int width_of(std::string_view text) {
  int width = 0;
  for (const uint8_t glyph : text) {
    width += font::builtin_advance(glyph);
  }
  return width;
}

void draw_panel(Picture& picture, std::span<const PanelRow> rows, int chosen) {
  const int text_height = static_cast<int>(rows.size()) * kRowHeight - 2;
  const int height = std::max(text_height + 2 * kPadding, kLeastHeight);
  const int left = (CW_SCREEN_SIDE - kPanelWidth) / 2;
  const int top = (CW_SCREEN_SIDE - height) / 2;
  for (int inset = 0; inset < 3; ++inset) {
    fill_area(picture, left + inset, top + inset, kPanelWidth - 2 * inset, height - 2 * inset,
              inset == 1 ? colour::kWhite : colour::kBlack);
  }
  for (int index = 0; index < static_cast<int>(rows.size()); ++index) {
    const PanelRow& row = rows[index];
    const int y = top + kPadding + index * kRowHeight;
    const uint8_t colour = index == chosen ? colour::kWhite : row.colour;
    if (index == chosen) draw_text(picture, kCursor, left + kPadding - 1, y, colour);
    draw_text(picture, row.label, left + kIndent, y, colour);
    draw_text(picture, row.value, left + kIndent + kPanelTextWidth - width_of(row.value), y,
              colour);
  }
}

int move_cursor(int cursor, int count, uint8_t taps) {
  if ((taps & CW_UP) != 0) cursor += count - 1;
  if ((taps & CW_DOWN) != 0) ++cursor;
  return cursor % count;
}

}  // namespace cw::host
