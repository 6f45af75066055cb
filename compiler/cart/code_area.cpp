#include "compiler/cart/code_area.h"

#include <algorithm>
#include <cstdint>
#include <numeric>

#include "compiler/cart/error.h"
#include "compiler/cart/pxa.h"

namespace cw::cart {
namespace {

using namespace std::string_view_literals;

// Both headers are a signature, the code's length, and two more bytes.
constexpr std::string_view kOldSignature = ":c:\0"sv;
constexpr size_t kSignatureSize = 4;
constexpr size_t kHeaderSize = 8;

// What both decompressors work on: a stream of bits, lowest first, and the code made so far.
class Expansion {
 public:
  Expansion(std::string_view area, std::string_view file)
      : input_(area.substr(kSignatureSize)), file_(file), length_(read_big_endian()) {}

  size_t read_big_endian() {
    const uint32_t high = read(8);
    return high << 8 | read(8);
  }

  uint32_t read(int bits) {
    if (position_ + bits > input_.size() * 8) fail("it ends too soon");
    uint32_t value = 0;
    for (int i = 0; i < bits; ++i, ++position_) {
      value |= (static_cast<uint8_t>(input_[position_ / 8]) >> position_ % 8 & 1U) << i;
    }
    return value;
  }

  void limit_input(size_t area_size) { input_ = input_.substr(0, area_size - kSignatureSize); }

  bool done() const { return code_.size() >= length_; }
  void put(uint32_t byte) { code_ += static_cast<char>(byte); }

  // A byte at a time, since a copy may overlap what it makes.
  void copy(size_t distance, size_t count) {
    if (distance == 0 || distance > code_.size()) fail("it copies from before its start");
    for (size_t i = 0; i < count && !done(); ++i) {
      code_ += code_[code_.size() - distance];
    }
  }

  std::string finish() { return std::move(code_); }

  [[noreturn]] void fail(std::string_view why) const {
    throw CartError(file_, "the compressed code is damaged: " + std::string(why));
  }

 private:
  std::string_view input_;
  std::string_view file_;
  size_t position_ = 0;  // In bits.
  size_t length_;
  std::string code_;
};

void expand_pxa_literal(Expansion& expansion, pxa::RecentBytes& recent) {
  int width = pxa::kNarrowestIndexBits;
  size_t index = 0;
  while (index < recent.size() && expansion.read(1) == 1) {
    index += size_t{1} << width++;
  }
  index += expansion.read(width);
  if (index >= recent.size()) expansion.fail("a character is out of range");
  expansion.put(recent[index]);
  std::rotate(recent.begin(), recent.begin() + index, recent.begin() + index + 1);
}

void expand_pxa_raw_block(Expansion& expansion) {
  while (!expansion.done()) {
    const uint32_t byte = expansion.read(8);
    if (byte == 0) return;
    expansion.put(byte);
  }
}

void expand_pxa_block(Expansion& expansion) {
  int width = pxa::kFarBits;
  if (expansion.read(1) == 1) width = expansion.read(1) == 1 ? pxa::kNearBits : pxa::kMiddleBits;
  const size_t distance = expansion.read(width) + 1;
  // A distance of 1 never needs the middle width, so that encoding marks a raw block.
  if (width == pxa::kMiddleBits && distance == 1) {
    expand_pxa_raw_block(expansion);
    return;
  }
  size_t count = pxa::kShortestCopy;
  for (uint32_t part = pxa::kCountGoesOn; part == pxa::kCountGoesOn; count += part) {
    part = expansion.read(pxa::kCountBits);
  }
  expansion.copy(distance, count);
}

std::string expand_pxa(Expansion expansion) {
  const size_t area_size = expansion.read_big_endian();
  if (area_size >= kHeaderSize) expansion.limit_input(area_size);

  pxa::RecentBytes recent{};
  std::iota(recent.begin(), recent.end(), 0);
  while (!expansion.done()) {
    if (expansion.read(1) == 1) {
      expand_pxa_literal(expansion, recent);
    } else {
      expand_pxa_block(expansion);
    }
  }
  return expansion.finish();
}

// Versions that wrote the old format appended one of these, for players without 60 fps.
std::string without_frame_rate_fallback(std::string code) {
  for (const std::string_view fallback :
       {"if(_update60)_update=function()_update60()_update60()end"sv,
        "if(_update60)_update=function()_update60()_update_buttons()_update60()end"sv}) {
    if (code.ends_with(fallback)) code.resize(code.size() - fallback.size());
  }
  return code;
}

std::string expand_old(Expansion expansion) {
  // Byte n stands for the nth of these, and higher bytes start a copy.
  constexpr std::string_view kCommon =
      "\n 0123456789abcdefghijklmnopqrstuvwxyz!#%(){}[]<>+=/*:;.,~_";
  constexpr size_t kShortestCopy = 2;

  expansion.read_big_endian();  // Unused.
  while (!expansion.done()) {
    const uint32_t item = expansion.read(8);
    if (item == 0) {
      const uint32_t literal = expansion.read(8);
      if (literal == 0) break;
      expansion.put(literal);
    } else if (item <= kCommon.size()) {
      expansion.put(kCommon[item - 1]);
    } else {
      const size_t distance = (item - kCommon.size() - 1) * 16 + expansion.read(4);
      expansion.copy(distance, expansion.read(4) + kShortestCopy);
    }
  }
  return without_frame_rate_fallback(expansion.finish());
}

}  // namespace

bool is_compressed(std::string_view area) {
  return area.starts_with(pxa::kSignature) || area.starts_with(kOldSignature);
}

std::string decode_code_area(std::string_view area, std::string_view file) {
  std::string code;
  if (area.starts_with(pxa::kSignature)) {
    code = expand_pxa({area, file});
  } else if (area.starts_with(kOldSignature)) {
    code = expand_old({area, file});
  } else {
    code = area;
  }
  // To the console, code is a C string.
  code.resize(std::min(code.size(), code.find('\0')));
  return code;
}

}  // namespace cw::cart
