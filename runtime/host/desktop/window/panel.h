// The player's own text over the cart's picture, in the console's font and the pause menu's style.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "runtime/host/common/picture.h"

namespace cw::host {

namespace colour {

inline constexpr uint8_t kBlack = 0;
inline constexpr uint8_t kGrey = 6;
inline constexpr uint8_t kWhite = 7;
inline constexpr uint8_t kRed = 8;
inline constexpr uint8_t kYellow = 10;
inline constexpr uint8_t kGreen = 11;
inline constexpr uint8_t kPink = 14;

}  // namespace colour

// Both clip to the screen. All text here is P8SCII.
void fill_area(Picture& picture, int left, int top, int width, int height, uint8_t colour);
void draw_text(Picture& picture, std::string_view text, int left, int top, uint8_t colour);

int width_of(std::string_view text);

struct PanelRow {
  std::string label;
  std::string value = {};  // At the right.
  uint8_t colour = colour::kGrey;
};

inline constexpr int kPanelTextWidth = 108;
inline constexpr int kMostPanelRows = 14;

// A box in the middle of the screen, with a cursor at the row `chosen`.
void draw_panel(Picture& picture, std::span<const PanelRow> rows, int chosen);

// Where a cursor among `count` rows goes when the buttons `taps` go down.
int move_cursor(int cursor, int count, uint8_t taps);

// The buttons that choose a row.
inline constexpr uint8_t kSelect = CW_O | CW_X | CW_PAUSE;

}  // namespace cw::host
