// Where characters go: the cursor and its home, line heights, tabs, wrapping and scrolling.
//
// Positions are before the camera is applied, and are not limited to a byte. Only `store_cursor`
// truncates them to the bytes that RAM holds.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "runtime/machine/graphics/draw_state.h"
#include "runtime/machine/text/painter.h"
#include "runtime/machine/text/typeface.h"

namespace cw::machine::text {

struct Point {
  int32_t x = 0;
  int32_t y = 0;
};

class Layout {
 public:
  static constexpr int32_t kDefaultTabWidth = 16;

  // Starts with the default attributes that RAM holds.
  Layout(Point start, int32_t margin, bool scrolls);

  void put(const Glyph& glyph, const Style& look);

  // While this holds, `put_plain` does for a run of printable characters what `put` would for each.
  bool is_plain() const { return style.is_plain() && !wraps && !decorating_; }
  void put_plain(std::string_view text);

  // Call after each character or control code.
  void note_extent() {
    cursor = {static_cast<int16_t>(cursor.x), static_cast<int16_t>(cursor.y)};
    extent_ = {std::max(extent_.x, cursor.x), std::max(extent_.y, cursor.y)};
  }
  Point extent() const { return extent_; }

  void newline();
  void tab();
  void backspace();
  // The next character goes at this offset from the previous one, and leaves the cursor unmoved.
  void decorate(Point offset);

  void store_cursor() const;

  Point cursor;
  Point home;
  Typeface typeface;
  Style style;
  bool wraps = false;
  int32_t wrap_boundary = kScreenSide;
  int32_t tab_width = kDefaultTabWidth;

 private:
  // Read each time, since the string being printed may poke the feature bits.
  bool may_scroll() const { return scrolls_ && !has_feature(kFeatureNoScroll); }

  void apply_default_sizes();
  void break_line();
  void make_room(int32_t height);
  void scroll(int32_t rows);

  bool scrolls_;
  bool decorating_ = false;
  Point before_decoration_;
  Point previous_;
  Point extent_;
  int32_t previous_advance_ = 0;
  // The tallest character on this line, or 0 while it is empty.
  int32_t line_height_ = 0;
};

}  // namespace cw::machine::text
