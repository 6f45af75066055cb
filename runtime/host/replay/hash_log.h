// The lines of --hashes: a picture's number (from 1), a hash of its display colours, and a hash of
// the samples from the previous picture's tick, exclusive, to its own.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "runtime/host/cartwright.h"
#include "runtime/machine/system/hash.h"

namespace cw::host {

class HashLog {
 public:
  void add_samples(std::span<const int16_t> samples);
  std::string line_for(std::span<const uint8_t, CW_SCREEN_PIXELS> colours);

 private:
  int64_t pictures_ = 0;
  machine::Hash sound_;
};

}  // namespace cw::host
