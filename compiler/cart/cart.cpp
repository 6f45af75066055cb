#include "compiler/cart/cart.h"

#include <re2/re2.h>

#include <charconv>

#include "compiler/cart/code_area.h"
#include "compiler/cart/error.h"
#include "compiler/cart/files.h"
#include "compiler/cart/format.h"
#include "compiler/cart/image.h"
#include "compiler/cart/text.h"
#include "runtime/lua/p8scii.h"

namespace cw::cart {
namespace {

Cart decode_clipboard(std::string_view text, const std::string& path) {
  static const RE2 kFraming(R"(\s|\[/?cart\])", RE2::Latin1);
  std::string digits(text);
  RE2::GlobalReplace(&digits, kFraming, "");
  std::string png;
  for (const char* pair = digits.data(); png.size() < digits.size() / 2; pair += 2) {
    uint8_t byte = 0;
    if (std::from_chars(pair, pair + 2, byte, 16).ptr != pair + 2) break;
    png += static_cast<char>(byte);
  }
  return decode_png(png, path);
}

Cart decode_as(Format format, std::string_view bytes, const std::string& path) {
  switch (format) {
    case Format::kP8:
      return decode_p8(bytes, path);
    case Format::kLua:
      return decode_lua(bytes, path);
    case Format::kPng:
      return decode_png(bytes, path);
    case Format::kClipboard:
      return decode_clipboard(bytes, path);
    case Format::kRom:
      return decode_image(bytes, path);
    case Format::kTinyRom:
      break;
  }
  Cart cart;
  cart.source = Source(path, decode_code_area(bytes, path));
  return cart;
}

// The console takes a comment on the first line of code as the cart's name, and prints it on the
// PNG.
std::string title_comment(const Source& source) {
  static const RE2 kTitle(R"(--[-=*#~\s]*([^-=*#~\s\[>].{0,79}?)[-=*#~\s]*)", RE2::Latin1);
  std::string title;
  const bool is_own_line = source.locate(0).file_index == 0;
  if (!is_own_line || !RE2::FullMatch(source.line_at(0), kTitle, &title)) return {};
  return lua::p8scii_to_utf8(title);
}

}  // namespace

Cart load(const std::string& path) {
  return decode(read_file(path), path == "-" ? std::string(kStandardInputName) : path);
}

Cart load_data(const std::string& path) {
  const std::string bytes = read_file(path);
  return is_p8(bytes) ? decode_p8_data(bytes, path) : decode(bytes, path);
}

Cart decode(std::string_view bytes, const std::string& path) {
  if (bytes.empty()) throw CartError(path, "the file is empty");
  Cart cart = decode_as(identify(bytes, path), bytes, path);
  cart.title = printable(cart.title.empty() ? title_comment(cart.source) : cart.title);
  return cart;
}

}  // namespace cw::cart
