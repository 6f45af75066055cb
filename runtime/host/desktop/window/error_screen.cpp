#include "runtime/host/desktop/window/error_screen.h"

#include <algorithm>
#include <string>

#include "runtime/lua/p8scii.h"

namespace cw::host {
namespace {

constexpr int kChoices = 2;
// A blank row stands above the choices.
constexpr size_t kMostTextRows = kMostPanelRows - kChoices - 1;

// Takes a row off the front of the text. It ends at a space or a newline where it can.
std::string take_row(std::string_view& text) {
  size_t end = 0;
  while (end < text.size() && text[end] != '\n' &&
         width_of(text.substr(0, end + 1)) <= kPanelTextWidth) {
    ++end;
  }
  const size_t gap = end == text.size() ? end : text.find_last_of(" \n", end);
  const bool ends_at_gap = gap != std::string_view::npos && gap > text.find_first_not_of(' ');
  const std::string_view row = text.substr(0, ends_at_gap ? gap : end);
  text.remove_prefix(std::min(row.size() + (ends_at_gap || end == 0 ? 1 : 0), text.size()));
  return std::string(row);
}

}  // namespace

ErrorScreen::ErrorScreen(std::string_view report) {
  const std::string whole = lua::utf8_to_p8scii(report);
  const size_t traceback_size = whole.size() - std::min(whole.find('\n'), whole.size());
  for (std::string_view rest = whole; !rest.empty() && rows_.size() < kMostTextRows;) {
    const uint8_t colour = rest.size() > traceback_size ? colour::kPink : colour::kGrey;
    rows_.push_back({take_row(rest), "", colour});
  }
  rows_.insert(rows_.end(), {{""}, {"restart"}, {"quit"}});
}

ErrorScreen::Choice ErrorScreen::tick(uint8_t taps) {
  if (ticks_to_ignore_ > 0) {
    --ticks_to_ignore_;
    return Choice::kNone;
  }
  cursor_ = move_cursor(cursor_, kChoices, taps);
  if ((taps & kSelect) == 0) return Choice::kNone;
  return cursor_ == 0 ? Choice::kRestart : Choice::kQuit;
}

void ErrorScreen::draw(Picture& picture) const {
  draw_panel(picture, rows_, static_cast<int>(rows_.size()) - kChoices + cursor_);
}

}  // namespace cw::host
