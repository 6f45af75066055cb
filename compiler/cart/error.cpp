#include "compiler/cart/error.h"

#include <algorithm>
#include <string>

#include "compiler/cart/source.h"
#include "runtime/lua/p8scii.h"

namespace cw::cart {
namespace {

constexpr size_t kGutterWidth = 5;
// A minified cart is one enormous line, so only this many glyphs either side of the fault are
// shown.
constexpr size_t kContext = 60;

std::string report(std::string place, std::string_view message) {
  return place.append(": error: ").append(message);
}

// A terminal gives two columns to kana, Hangul and emoji, which are the forms from U+3000 up.
size_t terminal_width(std::string_view form) {
  constexpr uint8_t kFirstWideLeadByte = 0xe3;
  return static_cast<uint8_t>(form.front()) >= kFirstWideLeadByte ? 2 : 1;
}

std::string excerpt(std::string_view line, uint32_t line_number, size_t index) {
  const size_t first = index > kContext ? index - kContext : 0;
  const size_t last = std::min(line.size(), index + kContext);
  std::string shown = first > 0 ? "..." : "";
  size_t caret_column = shown.size();
  for (size_t i = first; i < last; ++i) {
    const bool is_blank = line[i] == '\t' || line[i] == '\r' || line[i] == '\0';
    const std::string_view form = is_blank ? " " : lua::glyph_to_utf8(line[i]);
    shown += form;
    if (i < index) caret_column += terminal_width(form);
  }
  if (last < line.size()) shown += "...";

  std::string gutter = std::to_string(line_number);
  gutter.insert(0, kGutterWidth - std::min(kGutterWidth, gutter.size()), ' ');
  return gutter + " | " + shown + "\n" + std::string(gutter.size(), ' ') + " | " +
         std::string(caret_column, ' ') + "^";
}

}  // namespace

std::string report_with_caret(const Source& source, uint32_t offset, std::string_view severity,
                              std::string_view message) {
  const Location at = source.locate(offset);
  const std::string place =
      std::string(at.file) + ":" + std::to_string(at.line) + ":" + std::to_string(at.column);
  return place + ": " + std::string(severity) + ": " + std::string(message) + "\n" +
         excerpt(source.line_at(offset), at.line, at.column - 1);
}

CartError::CartError(std::string_view file, std::string_view message)
    : std::runtime_error(report(std::string(file), message)) {}

CartError::CartError(std::string_view file, uint32_t line, std::string_view message)
    : std::runtime_error(report(std::string(file) + ":" + std::to_string(line), message)) {}

CartError::CartError(const Source& source, uint32_t offset, std::string_view message,
                     std::string_view hint)
    : std::runtime_error(report_with_caret(source, offset, "error", message) +
                         (hint.empty() ? "" : "\nhint: " + std::string(hint))) {}

}  // namespace cw::cart
