#include "runtime/machine/system/hash.h"

#include <bit>
#include <cstring>

namespace cw::machine {

static_assert(std::endian::native == std::endian::little);

void Hash::add(const void* data, size_t size) {
  const auto* bytes = static_cast<const uint8_t*>(data);
  Lanes lanes;
  size_t at = 0;
  for (; size - at >= Lanes::kBlockSize; at += Lanes::kBlockSize) {
    lanes.add_block(bytes + at);
  }
  if (at < size) {
    uint8_t tail[Lanes::kBlockSize] = {};
    std::memcpy(tail, bytes + at, size - at);
    lanes.add_block(tail);
  }
  add(lanes, size);
}

void Hash::add(const Lanes& lanes, size_t size) {
  for (const uint64_t lane : lanes.states) {
    state_ = mix(state_, mix(lane, size));
  }
}

ShortText<Hash::kDigits> Hash::hex() const {
  char digits[kDigits];
  write_hex(digits);
  return ShortText<kDigits>::of(std::string_view(digits, kDigits));
}

char* Hash::write_hex(char* to) const {
  constexpr uint64_t kEachByte = 0x0101'0101'0101'0101;
  for (const uint32_t half : {static_cast<uint32_t>(state_ >> 32), static_cast<uint32_t>(state_)}) {
    // Each nibble gets a byte of its own, the highest first.
    uint64_t digits = half >> 16 | uint64_t{half & 0xffff} << 32;
    digits = (digits >> 8 | digits << 16) & 0x00ff'00ff'00ff'00ff;
    digits = (digits >> 4 | digits << 8) & 0x0f * kEachByte;
    const uint64_t letters = (digits + (16 - 10) * kEachByte) >> 4 & kEachByte;
    digits += '0' * kEachByte + letters * ('a' - '0' - 10);
    std::memcpy(to, &digits, sizeof digits);
    to += sizeof digits;
  }
  return to;
}

}  // namespace cw::machine
