#include "compiler/cart/data_sections.h"

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "compiler/cart/error.h"

namespace cw::cart {
namespace {

constexpr size_t kSpritesAddress = 0x0000;
constexpr size_t kMapAddress = 0x2000;
constexpr size_t kFlagsAddress = 0x3000;
constexpr size_t kMusicAddress = 0x3100;
constexpr size_t kSoundsAddress = 0x3200;

constexpr size_t kSpriteRowSize = 64;
constexpr size_t kByteRowSize = 128;
constexpr size_t kPatternCount = 64;
constexpr size_t kPatternSize = 4;
constexpr size_t kSoundCount = 64;
constexpr size_t kSoundSize = 68;
constexpr size_t kSoundHeaderOffset = 64;  // In memory the notes come first; in the file, last.
constexpr size_t kSoundHeaderSize = 4;
constexpr size_t kSoundSpeedOffset = kSoundHeaderOffset + 1;
constexpr size_t kDigitsInNote = 5;

using Digits = std::span<const uint8_t>;
using Row = std::span<uint8_t>;

uint8_t byte_at(Digits digits, size_t index) {
  return digits[2 * index] << 4 | digits[2 * index + 1];
}

void read_bytes(Digits digits, Row row) {
  for (size_t i = 0; i < digits.size() / 2; ++i) {
    row[i] = byte_at(digits, i);
  }
}

// The left pixel of each pair is the low half of its byte.
void read_pixels(Digits digits, Row row) {
  for (size_t x = 0; x < digits.size(); ++x) {
    row[x / 2] |= digits[x] << 4 * (x % 2);
  }
}

// A byte of flags, then a byte for each channel. In memory, flag k is the top bit of channel k.
void read_pattern(Digits digits, Row row) {
  for (size_t channel = 0; channel + 1 < digits.size() / 2; ++channel) {
    const int flag = byte_at(digits, 0) >> channel & 1;
    row[channel] = (byte_at(digits, channel + 1) & 0x7f) | flag << 7;
  }
}

void read_sound(Digits digits, Row row) {
  const size_t header_digits = std::min(digits.size(), 2 * kSoundHeaderSize);
  read_bytes(digits.first(header_digits), row.subspan(kSoundHeaderOffset));
  digits = digits.subspan(header_digits);

  for (size_t i = 0; i < digits.size() / kDigitsInNote; ++i) {
    const Digits fields = digits.subspan(i * kDigitsInNote);
    const int pitch = byte_at(fields, 0) & 63;
    const int waveform = fields[2] & 7;
    const int is_custom = fields[2] >> 3;
    const int volume = fields[3] & 7;
    const int effect = fields[4] & 7;
    const int note = pitch | waveform << 6 | volume << 9 | effect << 12 | is_custom << 15;
    row[2 * i] = static_cast<uint8_t>(note);
    row[2 * i + 1] = static_cast<uint8_t>(note >> 8);
  }
}

// Digits g to v are the hidden colours.
void read_label_row(Digits digits, Row row) {
  constexpr uint8_t kFirstHiddenColour = 128;
  std::ranges::transform(digits, row.begin(), [](uint8_t digit) {
    return digit < 16 ? digit : kFirstHiddenColour + digit - 16;
  });
}

struct Layout {
  std::string_view name;
  size_t address;
  size_t row_count;
  size_t row_size;
  size_t row_digits;
  void (*read_row)(Digits, Row);
  uint8_t base = 16;
};

constexpr std::array<Layout, 5> kRomLayouts = {{
    {"gfx", kSpritesAddress, 128, kSpriteRowSize, 2 * kSpriteRowSize, read_pixels},
    {"map", kMapAddress, 32, kByteRowSize, 2 * kByteRowSize, read_bytes},
    {"gff", kFlagsAddress, 2, kByteRowSize, 2 * kByteRowSize, read_bytes},
    {"music", kMusicAddress, kPatternCount, kPatternSize, 2 + 2 * kPatternSize, read_pattern},
    {"sfx", kSoundsAddress, kSoundCount, kSoundSize, 2 * kSoundHeaderSize + 32 * kDigitsInNote,
     read_sound},
}};

constexpr Layout kLabelLayout = {"label",        0, kLabelSide, kLabelSide, kLabelSide,
                                 read_label_row, 32};

int digit_value(char c) {
  if (c >= '0' && c <= '9') return c - '0';
  if (c >= 'a' && c <= 'z') return c - 'a' + 10;
  if (c >= 'A' && c <= 'Z') return c - 'A' + 10;
  return UINT8_MAX;
}

std::vector<uint8_t> read_digits(const Layout& layout, const TextLine& line,
                                 const std::string& path) {
  std::vector<uint8_t> digits;
  for (size_t i = 0; i < line.text.size() && digits.size() < layout.row_digits; ++i) {
    if (line.text[i] == ' ' || line.text[i] == '\t') continue;
    const int digit = digit_value(line.text[i]);
    if (digit >= layout.base) {
      throw CartError(path, line.number,
                      "the __" + std::string(layout.name) + "__ section is damaged: column " +
                          std::to_string(i + 1) + " is not a hexadecimal digit");
    }
    digits.push_back(static_cast<uint8_t>(digit));
  }
  return digits;
}

void read_rows(const Layout& layout, const TextLines& lines, const std::string& path,
               std::span<uint8_t> memory) {
  size_t row = 0;
  for (const TextLine& line : lines) {
    if (row == layout.row_count) return;
    const std::vector<uint8_t> digits = read_digits(layout, line, path);
    if (digits.empty()) continue;
    layout.read_row(digits,
                    memory.subspan(layout.address + row * layout.row_size, layout.row_size));
    ++row;
  }
}

}  // namespace

Cart blank_cart() {
  constexpr std::array<uint8_t, kPatternSize> kSilentPattern = {0x41, 0x42, 0x43, 0x44};
  constexpr uint8_t kDefaultSpeed = 16;

  Cart cart;
  for (size_t pattern = 0; pattern < kPatternCount; ++pattern) {
    std::ranges::copy(kSilentPattern, &cart.rom[kMusicAddress + pattern * kPatternSize]);
  }
  for (size_t sound = 0; sound < kSoundCount; ++sound) {
    cart.rom[kSoundsAddress + sound * kSoundSize + kSoundSpeedOffset] =
        sound == 0 ? 1 : kDefaultSpeed;
  }
  return cart;
}

void read_data_section(std::string_view name, const TextLines& lines, const std::string& path,
                       Cart& cart) {
  if (name == kLabelLayout.name) {
    cart.label.resize(kLabelSide * kLabelSide);
    read_rows(kLabelLayout, lines, path, cart.label);
  }
  for (const Layout& layout : kRomLayouts) {
    if (name == layout.name) read_rows(layout, lines, path, cart.rom);
  }
}

}  // namespace cw::cart
