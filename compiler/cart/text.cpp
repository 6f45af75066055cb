#include "compiler/cart/text.h"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <map>

#include "compiler/cart/data_sections.h"
#include "compiler/cart/includes.h"

namespace cw::cart {
namespace {

constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

// By name. The lines before the first section have the empty name.
using Sections = std::map<std::string, TextLines, std::less<>>;

std::string_view without_byte_order_mark(std::string_view text) {
  return text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

Sections split_sections(std::string_view bytes) {
  static const RE2 kAnyHeading(R"(__([\w:.-]+)__\s*)", RE2::Latin1);
  // A line such as `__index__` could be code, so only the known headings end the code section.
  static const RE2 kKnownHeading(R"(__(lua|gfx|gff|label|map|sfx|music|meta:.*)__\s*)",
                                 RE2::Latin1);

  Sections sections;
  std::string name;
  TextLines* lines = &sections[name];
  for (const TextLine& line : split_lines(bytes)) {
    if (line.text.starts_with("__") &&
        RE2::FullMatch(line.text, name == "lua" ? kKnownHeading : kAnyHeading, &name)) {
      lines = &sections[name];
    } else {
      lines->push_back(line);
    }
  }
  return sections;
}

int find_version(const TextLines& header) {
  static const RE2 kVersion(R"(\s*version\s+(\d+)\s*)", RE2::Latin1);
  for (const TextLine& line : header) {
    if (int version = 0; RE2::FullMatch(line.text, kVersion, &version)) return version;
  }
  return 0;
}

Cart read_data(const Sections& sections, const std::string& path) {
  Cart cart = blank_cart();
  cart.source = Source(path);
  for (const auto& [name, lines] : sections) {
    read_data_section(name, lines, path, cart);
  }
  return cart;
}

}  // namespace

TextLines split_lines(std::string_view text) {
  text = without_byte_order_mark(text);
  const char ending = text.find('\n') == std::string_view::npos ? '\r' : '\n';
  TextLines lines;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find(ending));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    while (line.ends_with('\r')) {
      line.remove_suffix(1);
    }
    lines.push_back({line, static_cast<uint32_t>(lines.size() + 1)});
  }
  return lines;
}

bool is_p8(std::string_view bytes) {
  // Carts pasted from a forum often lack the first line or two.
  static const RE2 kStart(R"(\A\s*((?i:pico-8 cartridge)|(version \d+\s+)?__lua__[ \t]*[\r\n]))",
                          RE2::Latin1);
  return RE2::PartialMatch(without_byte_order_mark(bytes), kStart);
}

TextLines p8_code_lines(std::string_view bytes) { return std::move(split_sections(bytes)["lua"]); }

Cart decode_p8(std::string_view bytes, const std::string& path) {
  Sections sections = split_sections(bytes);
  Cart cart = read_data(sections, path);
  if (const TextLines& title = sections["meta:title"]; !title.empty()) {
    cart.title = title.front().text;
  }
  cart.source = expand_includes(sections["lua"], path);
  cart.source.set_version(find_version(sections[""]));
  return cart;
}

Cart decode_p8_data(std::string_view bytes, const std::string& path) {
  return read_data(split_sections(bytes), path);
}

Cart decode_lua(std::string_view bytes, const std::string& path) {
  Cart cart = blank_cart();
  cart.source = expand_includes(split_lines(bytes), path);
  return cart;
}

}  // namespace cw::cart
