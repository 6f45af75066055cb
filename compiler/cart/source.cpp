#include "compiler/cart/source.h"

#include <algorithm>
#include <utility>

#include "compiler/cart/error.h"

namespace cw::cart {

Source::Source(std::string file) : files_{std::move(file)} {}

Source::Source(std::string file, std::string_view text) : Source(std::move(file)) {
  for (uint32_t line = 1;; ++line) {
    const size_t end = text.find('\n');
    append_line(text.substr(0, end), files_.front(), line);
    if (end == std::string_view::npos) break;
    text.remove_prefix(end + 1);
  }
}

void Source::append_line(std::string_view text, std::string_view file, uint32_t line) {
  if (!lines_.empty()) text_ += '\n';
  if (text_.size() + text.size() > kMaxSourceSize) {
    throw CartError(files_.front(), "the code is too large: the limit is " +
                                        std::to_string(kMaxSourceSize) + " characters");
  }
  uint32_t file_index = lines_.empty() ? 0 : lines_.back().file_index;
  if (files_[file_index] != file) {
    file_index = static_cast<uint32_t>(std::ranges::find(files_, file) - files_.begin());
    if (file_index == files_.size()) files_.emplace_back(file);
  }
  lines_.push_back({static_cast<uint32_t>(text_.size()), file_index, line});
  text_ += text;
}

Source::Line Source::find_line(uint32_t offset) const {
  if (lines_.empty()) return {.offset = 0, .file_index = 0, .number = 1};
  return *std::prev(std::ranges::upper_bound(lines_, offset, {}, &Line::offset));
}

Location Source::locate(uint32_t offset) const {
  offset = std::min(offset, static_cast<uint32_t>(text_.size()));
  const Line line = find_line(offset);
  return {files_[line.file_index], line.file_index, line.number, offset - line.offset + 1};
}

std::string_view Source::line_at(uint32_t offset) const {
  const std::string_view rest = text().substr(find_line(offset).offset);
  return rest.substr(0, rest.find('\n'));
}

}  // namespace cw::cart
