// The queue of raw samples that carts fill through `serial`. Each lasts four output samples.
#pragma once

#include <cstdint>
#include <span>

#include "runtime/machine/buffer.h"
#include "runtime/machine/ram.h"

namespace cw::machine::audio {

class PcmQueue {
 public:
  // The most that `stat` can report as a number.
  static constexpr int32_t kCapacity = INT16_MAX;

  void clear();
  bool push(std::span<const Byte> samples);
  int32_t size() const { return static_cast<int32_t>(queued_.size()); }

  void add_to(std::span<int16_t> out);
  void skip(uint32_t samples);

 private:
  static constexpr uint32_t kRepeats = 4;

  ByteQueue queued_;
  // The output moves from one sample to the next in kRepeats steps, of which this many are left.
  uint32_t steps_left_ = 0;
  int32_t from_ = 0;
  int32_t to_ = 0;
};

}  // namespace cw::machine::audio
