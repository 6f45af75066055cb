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
  uint64_t rest = state_;
  for (size_t i = kDigits; i-- > 0; rest >>= 4) {
    to[i] = "0123456789abcdef"[rest & 0xf];
  }
  return to + kDigits;
}

}  // namespace cw::machine
