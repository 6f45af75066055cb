// The bytes of a P8SCII string, as control codes consume them.
//
// The console appends the closing newline before it reads anything. A code that is cut short at the
// end of the string therefore swallows that newline as a parameter, and carts rely on it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "runtime/machine/text/font.h"

namespace cw::machine::text {

// `0` to `9`, and then `a` is 10, `b` 11 and so on, past `f`. Any other byte is 0.
constexpr int32_t parameter_value(uint8_t byte) {
  if (byte >= 'a') return byte - 'a' + 10;
  return byte >= '0' && byte <= '9' ? byte - '0' : 0;
}

class Reader {
 public:
  Reader(std::string_view text, bool closing_newline)
      : text_(text), size_(text.size() + (closing_newline ? 1 : 0)) {}

  bool has(size_t count) const { return position_ + count <= size_; }
  size_t position() const { return position_; }
  void seek(size_t position) { position_ = position; }
  void finish() { position_ = size_; }

  // Past the end, bytes read as 0.
  uint8_t peek() const {
    if (position_ < text_.size()) return text_[position_];
    return position_ < size_ ? '\n' : 0;
  }

  uint8_t next() {
    const uint8_t byte = peek();
    ++position_;
    return byte;
  }

  bool accept(uint8_t byte) {
    if (peek() != byte) return false;
    ++position_;
    return true;
  }

  int32_t parameter() { return parameter_value(next()); }

  int32_t hex(int32_t digits) {
    int32_t value = 0;
    for (int32_t i = 0; i < digits; ++i) {
      const uint8_t byte = next();
      const bool upper_case = byte >= 'A' && byte <= 'F';
      value = value << 4 | (parameter_value(upper_case ? byte - 'A' + 'a' : byte) & 0xf);
    }
    return value;
  }

  // Everything up to the next control code.
  std::string_view printable_run() {
    size_t end = position_;
    while (end < text_.size() && static_cast<uint8_t>(text_[end]) >= kFirstPrintable) {
      ++end;
    }
    return data(end - position_);
  }

  // Up to `count` bytes of raw data, which never include the closing newline.
  std::string_view data(size_t count) {
    if (position_ >= text_.size()) return {};
    const std::string_view bytes = text_.substr(position_, count);
    position_ += bytes.size();
    return bytes;
  }

 private:
  std::string_view text_;
  size_t size_;
  size_t position_ = 0;
};

}  // namespace cw::machine::text
