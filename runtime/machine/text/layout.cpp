#include "runtime/machine/text/layout.h"

#include "runtime/machine/text/scroll.h"

namespace cw::machine::text {
namespace {

constexpr int32_t kDefaultsObserved = 0x01;
constexpr int32_t kDefaultsUseCustomFont = 0x80;
constexpr int32_t kDefaultModes = kPadded | kWide | kTall | kBackground | kInverted | kStriped;

}  // namespace

Layout::Layout(Point start, int32_t margin, bool scrolls)
    : cursor(start),
      home{margin, start.y},
      wraps(has_feature(kFeatureWrapText)),
      scrolls_(scrolls),
      extent_(start) {
  if (read_u32(reg::kPrintDefaults) == 0) return;
  if (!has_feature(kFeatureOutsideValues)) apply_default_sizes();
  const int32_t defaults = ram[reg::kPrintDefaults];
  if ((defaults & kDefaultsObserved) == 0) return;
  style.modes = defaults & kDefaultModes;
  if ((defaults & kDefaultsUseCustomFont) != 0) typeface = Typeface::custom();
}

// Six nibbles, where 0 means the font's own size. A custom font overrides all but the tab width.
void Layout::apply_default_sizes() {
  uint32_t nibbles = read_u32(reg::kPrintDefaults) >> 8;
  const auto next_or = [&](int32_t fallback) {
    const auto nibble = static_cast<int32_t>(nibbles & 0xf);
    nibbles >>= 4;
    return nibble != 0 ? nibble : fallback;
  };
  typeface.advance = next_or(kNarrowAdvance);
  typeface.height = next_or(kFontHeight);
  typeface.wide_advance = next_or(kWideAdvance);
  if (const int32_t tab = next_or(0); tab != 0) tab_width = 4 * (tab + 1);
  typeface.offset_x = next_or(0);
  typeface.offset_y = next_or(0);
}

void Layout::put(const Glyph& glyph, const Style& look) {
  if (decorating_) {
    draw_glyph(glyph, look, cursor.x, cursor.y);
    cursor = previous_ = before_decoration_;
    decorating_ = false;
    return;
  }
  previous_ = cursor;
  // The test ignores the doubling of wide text.
  if (wraps && cursor.x + glyph.advance > wrap_boundary) break_line();
  make_room(glyph.height * look.scale_y());
  draw_glyph(glyph, look, cursor.x, cursor.y);
  previous_advance_ = glyph.advance * look.scale_x();
  cursor.x += previous_advance_;
}

void Layout::put_plain(std::string_view text) {
  make_room(typeface.height);
  cursor.x = draw_plain_text(text, typeface, cursor.x, cursor.y);
  previous_advance_ = typeface.glyph(text.back()).advance;
  previous_ = {cursor.x - previous_advance_, cursor.y};
}

void Layout::newline() {
  if (decorating_) cursor = before_decoration_;
  decorating_ = false;
  break_line();
  if (!may_scroll()) return;
  // The console makes room for one line of the built-in font, whichever font is in use.
  const int32_t excess = cursor.y - camera_y() + kFontHeight - kScreenSide;
  if (excess > 0) scroll(std::max(excess, kFontHeight));
}

void Layout::tab() {
  const int32_t width = typeface.tab_width != 0 ? typeface.tab_width : tab_width;
  const int32_t past_stop = (cursor.x - (typeface.tabs_from_home ? home.x : 0)) % width;
  cursor.x += past_stop < 0 ? -past_stop : width - past_stop;
}

void Layout::backspace() {
  cursor.x -= previous_advance_ != 0 ? previous_advance_ : typeface.advance * style.scale_x();
}

void Layout::decorate(Point offset) {
  if (!decorating_) before_decoration_ = cursor;
  decorating_ = true;
  cursor = {previous_.x + offset.x, previous_.y + offset.y};
}

void Layout::store_cursor() const {
  ram[reg::kCursorX] = static_cast<Byte>(cursor.x);
  ram[reg::kCursorY] = static_cast<Byte>(cursor.y);
}

void Layout::break_line() {
  cursor = {home.x, cursor.y + (line_height_ != 0 ? line_height_ : typeface.height)};
  line_height_ = 0;
}

void Layout::make_room(int32_t height) {
  line_height_ = std::max(line_height_, height);
  if (!may_scroll()) return;
  const int32_t excess = cursor.y - camera_y() + typeface.offset_y + height - kScreenSide;
  if (excess > 0) scroll(excess);
}

void Layout::scroll(int32_t rows) {
  scroll_up(rows);
  cursor.y -= rows;
  previous_.y -= rows;
}

}  // namespace cw::machine::text
