#include "compiler/bench/rows.h"

#include <algorithm>
#include <utility>

#include "compiler/cart/format.h"

namespace cw::bench {
namespace {

constexpr std::string_view kPlainStyle = "\033[0m";
constexpr size_t kTallScreen = 32;

// Glyphs from the console's font may be two cells wide.
std::string clipped(const std::string& text, size_t columns) {
  constexpr std::string_view kEllipsis = "...";
  size_t width = 0;
  size_t cut = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<uint8_t>(text[i]);
    if ((byte & 0xc0) == 0x80) continue;
    if (width + kEllipsis.size() <= columns) cut = i;
    width += byte < 0xe0 ? 1 : 2;
  }
  return width <= columns ? text : text.substr(0, cut).append(kEllipsis);
}

}  // namespace

void append(Rows& rows, const Rows& more) { rows.insert(rows.end(), more.begin(), more.end()); }

Rows heading(std::string text, const Screen& screen) {
  Rows rows(screen.rows < kTallScreen ? 0 : 1);
  rows.push_back({std::move(text), style::kBold});
  return rows;
}

std::string cell(const std::string& text, size_t width) {
  return std::string(width - std::min(width - 1, text.size()), ' ') + text;
}

std::string short_place(const Outline::Line& line) {
  const std::string where = line.where();
  return where.substr(where.rfind('/') + 1);
}

std::string text_of(const Rows& rows, const Screen& screen) {
  std::string text;
  for (const Row& row : rows) {
    std::string line = clipped(cart::printable(row.text), screen.columns);
    line.erase(line.find_last_not_of(' ') + 1);
    const bool is_styled = screen.has_colour && !row.style.empty();
    text += is_styled ? std::string(row.style).append(line).append(kPlainStyle) : line;
    text += '\n';
  }
  return text;
}

}  // namespace cw::bench
