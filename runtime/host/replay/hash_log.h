// The lines of --hashes: a picture's number (from 1), a hash of its display colours, and a hash of
// the samples from the previous picture's tick, exclusive, to its own.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "runtime/host/cartwright.h"
#include "runtime/machine/system/hash.h"
#include "runtime/machine/system/picture_hasher.h"

namespace cw::host {

class HashLog {
 public:
  void add_samples(std::span<const int16_t> samples);
  // The line is good until the next call.
  std::string_view line_for(std::span<const uint8_t, CW_SCREEN_PIXELS> colours);
  // The same, but quicker.
  std::string_view line_for(const machine::DisplaySnapshot& snapshot);

 private:
  std::string_view line_with(machine::Hash picture);

  machine::PictureHasher hasher_;
  int64_t pictures_ = 0;
  machine::Hash sound_;
  std::array<char, 64> line_ = {};
};

}  // namespace cw::host
