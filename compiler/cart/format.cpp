#include "compiler/cart/format.h"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "compiler/cart/code_area.h"
#include "compiler/cart/error.h"
#include "compiler/cart/image.h"
#include "compiler/cart/text.h"
#include "runtime/lua/p8scii.h"

namespace cw::cart {
namespace {

struct Lookalike {
  const char* start;  // A pattern.
  const char* explanation;
};

// Files that people mistake for a cart.
constexpr std::array<Lookalike, 5> kLookalikes = {{
    {R"((?s)\xff\xfe(.\x00){4}|\xfe\xff(\x00.){4})",
     "this text is UTF-16 or UTF-32; save it as UTF-8"},
    {R"(\xff\xd8\xff[\xdb\xe0-\xef]|GIF8[79]a|RIFF(?s:....)WEBP)",
     "this picture is not a PNG; only the original .p8.png file holds the cart"},
    {R"(PK\x03\x04)", "this is a ZIP archive, not a cart"},
    {R"(\s*(?i:<!doctype html|<html))", "this is a web page, not a cart"},
    {R"(version https://git-lfs)", "this is a Git LFS pointer; fetch the cart with 'git lfs pull'"},
}};

bool starts_with_pattern(std::string_view bytes, const char* pattern) {
  re2::StringPiece input(bytes);
  return RE2::Consume(&input, RE2(pattern, RE2::Latin1));
}

bool is_utf8(std::string_view bytes) {
  static const RE2 kAnyText("(?s).*");
  return RE2::FullMatch(bytes, kAnyText);
}

// No ROM has one, so this tells a source file in an older encoding from raw P8SCII.
bool has_include(std::string_view bytes) {
  static const RE2 kDirective(R"((?m)^[ \t]*#include[ \t])", RE2::Latin1);
  return RE2::PartialMatch(bytes, kDirective);
}

}  // namespace

Format identify(std::string_view bytes, const std::string& path) {
  if (is_png(bytes)) return Format::kPng;
  if (is_p8(bytes)) return Format::kP8;
  if (starts_with_pattern(bytes, R"(\s*\[cart\]89504[eE]47)")) return Format::kClipboard;

  // Text never has a zero byte, and a ROM always does.
  const size_t first_zero = bytes.find('\0');
  const bool is_binary = first_zero != std::string_view::npos;
  if (is_binary && bytes.size() == kImageSize) return Format::kRom;
  for (const Lookalike& lookalike : kLookalikes) {
    if (starts_with_pattern(bytes, lookalike.start)) throw CartError(path, lookalike.explanation);
  }

  if (bytes.size() <= kCodeAreaSize) {
    if (!is_binary) return is_utf8(bytes) || has_include(bytes) ? Format::kLua : Format::kTinyRom;
    const bool is_padded = bytes.find_first_not_of('\0', first_zero) == std::string_view::npos;
    if (is_compressed(bytes) || (is_padded && first_zero > 0)) return Format::kTinyRom;
  } else if (!is_binary) {
    return Format::kLua;
  } else if (bytes.size() < kImageSize || bytes.size() == kImageSize + kTrailerSize) {
    return Format::kRom;
  }
  throw CartError(path, "this is not a cart: expected a .p8, .p8.png, .p8.rom or Lua file");
}

std::string printable(std::string_view text) {
  static const RE2 kControl(R"(\p{Cc})");
  std::string result = is_utf8(text) ? std::string(text) : lua::p8scii_to_utf8(text);
  RE2::GlobalReplace(&result, kControl, " ");
  return result;
}

std::string lower_case(std::string text) {
  std::ranges::transform(text, text.begin(), [](uint8_t byte) { return std::tolower(byte); });
  return text;
}

}  // namespace cw::cart
