#include "runtime/machine/system/pause_menu.h"

#include <algorithm>
#include <array>
#include <utility>

#include "runtime/machine/state.h"
#include "runtime/machine/text/font.h"

namespace cw::machine {
namespace {

using Line = std::span<uint8_t, kScreenSide>;

constexpr uint32_t kSelect = kButtonO | kButtonX | kButtonPause;
constexpr uint32_t kSideways = kButtonLeft | kButtonRight;

constexpr uint8_t kBlack = 0;
constexpr uint8_t kGrey = 6;
constexpr uint8_t kWhite = 7;

constexpr int32_t kBoxWidth = 82;
constexpr int32_t kLineHeight = 8;
constexpr int32_t kPadding = 6;
constexpr int32_t kCursorIndent = 5;
constexpr int32_t kLabelIndent = 11;

// The width of each row of the cursor.
constexpr std::array<int32_t, text::kFontHeight> kCursor = {1, 2, 3, 2, 1, 0};

void fill(Line line, int32_t y, const MenuBox& box, int32_t inset, uint8_t colour) {
  if (y < box.top + inset || y > box.bottom - inset) return;
  std::fill(&line[box.left + inset], &line[box.right - inset + 1], colour);
}

void draw_label(Line line, int32_t glyph_row, std::string_view label, int32_t left, int32_t limit,
                uint8_t colour) {
  for (const uint8_t character : label) {
    if (character < text::kFirstPrintable) continue;
    const int32_t advance = text::builtin_advance(character);
    if (left + advance > limit) return;
    const text::Bitmap bitmap = text::builtin_bitmap(character);
    for (int32_t x = 0; x < advance; ++x) {
      if (text::is_lit(bitmap, x, glyph_row)) line[left + x] = colour;
    }
    left += advance;
  }
}

}  // namespace

void PauseMenu::set_item(int32_t slot, std::string_view label, uint32_t ignored_buttons) {
  Item& item = items_[slot];
  item.present = true;
  item.ignored_buttons = ignored_buttons;
  item.label = ShortText<kMaxLabelSize>::of(label);
}

void PauseMenu::reset_for_cart() {
  std::fill_n(items_, kMenuSlots, Item());
  choice_.reset();
  open_ = opening_ = false;
}

void PauseMenu::open() {
  cursor_ = 0;
  reopen();
}

void PauseMenu::reopen() {
  cursor_ = std::min(cursor_, entries().count - 1);
  open_ = true;
  opening_ = false;
}

PauseMenu::Entries PauseMenu::entries() const {
  Entries all;
  const auto add = [&all](const Entry& entry) { all.list[all.count++] = entry; };
  add({Kind::kContinue, "continue"});
  for (int32_t slot = 0; slot < kMenuSlots; ++slot) {
    const Item& item = items_[slot];
    if (item.present) add({Kind::kItem, item.label, slot});
  }
  add(offers_options ? Entry{Kind::kOptions, "options"}
                     : Entry{Kind::kSound, muted ? "sound: off" : "sound: on"});
  add({Kind::kResetCart, "reset cart"});
  if (const Breadcrumb* breadcrumb = session.breadcrumb())
    add({Kind::kGoBack, breadcrumb->label.view()});
  if (offers_shutdown) add({Kind::kShutDown, "shutdown"});
  return all;
}

MenuAction PauseMenu::press(uint32_t taps) {
  const Entries all = entries();
  if ((taps & kButtonUp) != 0) cursor_ += all.count - 1;
  if ((taps & kButtonDown) != 0) ++cursor_;
  cursor_ %= all.count;
  return activate(all.list[cursor_], taps);
}

MenuAction PauseMenu::activate(const Entry& entry, uint32_t taps) {
  if (entry.kind == Kind::kItem) {
    offer_to_item(entry.slot, taps);
  } else if (entry.kind == Kind::kSound) {
    if ((taps & (kSelect | kSideways)) != 0) muted = !muted;
  } else if ((taps & kSelect) != 0) {
    if (entry.kind == Kind::kOptions) return MenuAction::kOptions;
    open_ = false;
    if (entry.kind == Kind::kResetCart) return MenuAction::kResetCart;
    if (entry.kind == Kind::kGoBack) return MenuAction::kGoBack;
    if (entry.kind == Kind::kShutDown) return MenuAction::kShutDown;
  }
  return MenuAction::kNone;
}

void PauseMenu::offer_to_item(int32_t slot, uint32_t taps) {
  taps &= ~items_[slot].ignored_buttons;
  // A callback cannot tell the three ways of selecting apart.
  const uint32_t pressed = (taps & kSelect) != 0 ? kSelect : taps & kSideways;
  if (pressed == 0) return;
  choice_ = MenuChoice{slot, pressed};
  open_ = false;
}

std::optional<MenuChoice> PauseMenu::take_choice() { return std::exchange(choice_, std::nullopt); }

MenuBox PauseMenu::box() const {
  const int32_t height = entries().count * kLineHeight + 2 * kPadding - 2;
  const int32_t left = (kScreenSide - kBoxWidth) / 2;
  const int32_t top = (kScreenSide - height) / 2;
  return {left, top, left + kBoxWidth - 1, top + height - 1};
}

void PauseMenu::draw_over(std::span<uint8_t, kScreenPixels> colours) const {
  const MenuBox frame = box();
  for (int32_t y = frame.top; y <= frame.bottom; ++y) {
    draw_over_row(y, row_of(colours, y));
  }
}

void PauseMenu::draw_over_row(int32_t y, Line line) const {
  const MenuBox frame = box();
  fill(line, y, frame, 0, kBlack);
  fill(line, y, frame, 1, kWhite);
  fill(line, y, frame, 2, kBlack);

  const Entries all = entries();
  const int32_t depth = y - (frame.top + kPadding);
  const int32_t index = depth / kLineHeight;
  const int32_t glyph_row = depth % kLineHeight;
  if (depth < 0 || index >= all.count || glyph_row >= text::kFontHeight) return;
  const bool selected = index == cursor_;
  if (selected) std::fill_n(&line[frame.left + kCursorIndent], kCursor[glyph_row], kWhite);
  draw_label(line, glyph_row, all.list[index].label, frame.left + kLabelIndent + (selected ? 1 : 0),
             frame.right - 1, selected ? kWhite : kGrey);
}

}  // namespace cw::machine
