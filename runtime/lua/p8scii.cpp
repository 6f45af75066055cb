#include "runtime/lua/p8scii.h"

#include <array>

namespace cw::lua {
namespace {

constexpr uint8_t kFirstPrintable = 0x20;
constexpr uint8_t kDelete = 0x7f;
constexpr uint8_t kFirstSymbol = 0x80;

// clang-format off
// An empty entry is a control code that stands for itself.
constexpr std::array<std::string_view, kFirstPrintable> kControlForms = {
    "", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷",  // 0x00
    "⁸", "", "", "ᵇ", "ᶜ", "", "ᵉ", "ᶠ",  // 0x08
    "▮", "■", "□", "⁙", "⁘", "‖", "◀", "▶",  // 0x10
    "「", "」", "¥", "•", "、", "。", "゛", "゜",  // 0x18
};

constexpr std::string_view kDeleteForm = "○";

constexpr std::array<std::string_view, 128> kSymbolForms = {
    "█", "▒", "🐱", "⬇\uFE0F", "░", "✽", "●", "♥",  // 0x80
    "☉", "웃", "⌂", "⬅\uFE0F", "😐", "♪", "🅾\uFE0F", "◆",  // 0x88
    "…", "➡\uFE0F", "★", "⧗", "⬆\uFE0F", "ˇ", "∧", "❎",  // 0x90
    "▤", "▥", "あ", "い", "う", "え", "お", "か",  // 0x98
    "き", "く", "け", "こ", "さ", "し", "す", "せ",  // 0xa0
    "そ", "た", "ち", "つ", "て", "と", "な", "に",  // 0xa8
    "ぬ", "ね", "の", "は", "ひ", "ふ", "へ", "ほ",  // 0xb0
    "ま", "み", "む", "め", "も", "や", "ゆ", "よ",  // 0xb8
    "ら", "り", "る", "れ", "ろ", "わ", "を", "ん",  // 0xc0
    "っ", "ゃ", "ゅ", "ょ", "ア", "イ", "ウ", "エ",  // 0xc8
    "オ", "カ", "キ", "ク", "ケ", "コ", "サ", "シ",  // 0xd0
    "ス", "セ", "ソ", "タ", "チ", "ツ", "テ", "ト",  // 0xd8
    "ナ", "ニ", "ヌ", "ネ", "ノ", "ハ", "ヒ", "フ",  // 0xe0
    "ヘ", "ホ", "マ", "ミ", "ム", "メ", "モ", "ヤ",  // 0xe8
    "ユ", "ヨ", "ラ", "リ", "ル", "レ", "ロ", "ワ",  // 0xf0
    "ヲ", "ン", "ッ", "ャ", "ュ", "ョ", "◜", "◝",  // 0xf8
};
// clang-format on

constexpr std::array<char, kFirstSymbol> kAscii = [] {
  std::array<char, kFirstSymbol> bytes{};
  for (size_t i = 0; i < bytes.size(); ++i) {
    bytes[i] = static_cast<char>(i);
  }
  return bytes;
}();

// The console's editor copies A to Z as the italics U+1D622 to U+1D63B, whose UTF-8 differs only in
// the last byte.
constexpr std::string_view kItalicPrefix = "\xf0\x9d\x98";
constexpr uint8_t kItalicFirst = 0xa2;
constexpr uint8_t kItalicLast = 0xbb;

constexpr uint8_t kFirstLeadByte = 0xc2;
constexpr uint8_t kLastLeadByte = 0xf0;

}  // namespace

std::string_view glyph_to_utf8(uint8_t glyph) {
  if (glyph >= kFirstSymbol) return kSymbolForms[glyph - kFirstSymbol];
  if (glyph == kDelete) return kDeleteForm;
  if (glyph < kFirstPrintable && !kControlForms[glyph].empty()) return kControlForms[glyph];
  return {&kAscii[glyph], 1};
}

DecodedGlyph decode_glyph(std::string_view utf8) {
  const auto first = static_cast<uint8_t>(utf8.front());
  if (first < kFirstLeadByte || first > kLastLeadByte) return {first, 1};

  if (utf8.size() > kItalicPrefix.size() && utf8.starts_with(kItalicPrefix)) {
    const auto last = static_cast<uint8_t>(utf8[kItalicPrefix.size()]);
    if (last >= kItalicFirst && last <= kItalicLast) {
      return {static_cast<uint8_t>('A' + last - kItalicFirst), kItalicPrefix.size() + 1};
    }
  }
  for (int glyph = UINT8_MAX; glyph > 0; --glyph) {
    const std::string_view form = glyph_to_utf8(static_cast<uint8_t>(glyph));
    if (form.front() == utf8.front() && utf8.starts_with(form)) {
      return {static_cast<uint8_t>(glyph), form.size()};
    }
  }
  return {first, 1};
}

}  // namespace cw::lua
