#include "runtime/machine/system/hash.h"

#include <bit>
#include <cstring>

namespace cw::machine {
namespace {

static_assert(std::endian::native == std::endian::little);

// Independent lanes let the multiplications overlap.
constexpr size_t kLanes = 4;
constexpr size_t kBlockSize = kLanes * sizeof(uint64_t);

// 2^64 divided by the golden ratio.
constexpr uint64_t kMultiplier = 0x9e3779b97f4a7c15;

// A product only carries changes upward; the rotation brings them down for the next one.
uint64_t mix(uint64_t state, uint64_t word) { return std::rotl((state ^ word) * kMultiplier, 29); }

void mix_block(uint64_t (&lanes)[kLanes], const uint8_t* block) {
  uint64_t words[kLanes];
  std::memcpy(words, block, kBlockSize);
  lanes[0] = mix(lanes[0], words[0]);
  lanes[1] = mix(lanes[1], words[1]);
  lanes[2] = mix(lanes[2], words[2]);
  lanes[3] = mix(lanes[3], words[3]);
}

}  // namespace

void Hash::add(const void* data, size_t size) {
  const auto* bytes = static_cast<const uint8_t*>(data);
  uint64_t lanes[kLanes] = {1, 2, 3, 4};
  size_t at = 0;
  for (; size - at >= kBlockSize; at += kBlockSize) {
    mix_block(lanes, bytes + at);
  }
  if (at < size) {
    uint8_t tail[kBlockSize] = {};
    std::memcpy(tail, bytes + at, size - at);
    mix_block(lanes, tail);
  }
  for (const uint64_t lane : lanes) {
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
