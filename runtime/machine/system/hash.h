// A quick 64-bit hash for telling pictures, sounds and ROMs apart. It is not cryptographic.
//
// Its values are in file names and in users' logs, so they must never change. They depend on how
// the input is cut into calls of `add`, and on nothing about the target.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/machine/short_text.h"

namespace cw::machine {

class Hash {
 public:
  void add(const void* data, size_t size);
  uint64_t value() const { return state_; }

  static constexpr size_t kDigits = 16;
  ShortText<kDigits> hex() const;
  // Returns the end of the digits.
  char* write_hex(char* to) const;

 private:
  uint64_t state_ = 0;
};

}  // namespace cw::machine
