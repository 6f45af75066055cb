// A quick 64-bit hash for telling pictures, sounds and ROMs apart. It is not cryptographic.
//
// Its values are in file names and in users' logs, so they must never change. They depend on how
// the input is cut into calls of `add`, and on nothing about the target.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "runtime/lua/golden_ratio.h"
#include "runtime/machine/short_text.h"

namespace cw::machine {

class Hash {
 public:
  // The work of one `add`, for input that comes a block at a time. Independent lanes let the
  // multiplications overlap.
  struct Lanes {
    static constexpr size_t kCount = 4;
    static constexpr size_t kBlockSize = kCount * sizeof(uint64_t);

    void add_block(const uint8_t* block) {
#pragma GCC unroll 4
      for (size_t i = 0; i < kCount; ++i) {
        uint64_t word = 0;
        std::memcpy(&word, block + i * sizeof word, sizeof word);
        states[i] = mix(states[i], word);
      }
    }

    std::array<uint64_t, kCount> states = {1, 2, 3, 4};
  };

  void add(const void* data, size_t size);
  // `size` is that of the input which the lanes were given.
  void add(const Lanes& lanes, size_t size);
  uint64_t value() const { return state_; }

  static constexpr size_t kDigits = 16;
  ShortText<kDigits> hex() const;
  // Returns the end of the digits.
  char* write_hex(char* to) const;

 private:
  // A product only carries changes upward; the rotation brings them down for the next one.
  static uint64_t mix(uint64_t sum, uint64_t word) {
    return std::rotl((sum ^ word) * kGoldenRatio64, 29);
  }

  uint64_t state_ = 0;
};

}  // namespace cw::machine
