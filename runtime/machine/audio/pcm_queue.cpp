#include "runtime/machine/audio/pcm_queue.h"

#include <algorithm>

#include "runtime/machine/registers.h"

namespace cw::machine::audio {

void PcmQueue::clear() {
  queued_.clear();
  *this = {};
}

bool PcmQueue::push(std::span<const Byte> samples) {
  const size_t room = kCapacity - size();
  const auto* const bytes = reinterpret_cast<const char*>(samples.data());
  return queued_.append({bytes, std::min(samples.size(), room)});
}

void PcmQueue::add_to(std::span<int16_t> out) {
  if (size() == 0 && from_ == 0 && to_ == 0) return skip(out.size());
  const bool filtered = !has_feature(kFeatureUnfilteredPcm);
  for (int16_t& sample : out) {
    if (steps_left_ == 0) {
      steps_left_ = kRepeats;
      from_ = to_;
      to_ = queued_.empty() ? 0 : (static_cast<uint8_t>(queued_.take(1).front()) - 128) * 256;
    }
    --steps_left_;
    const int32_t lag = (to_ - from_) * static_cast<int32_t>(steps_left_) / int32_t{kRepeats};
    const int32_t value = filtered ? to_ - lag : to_;
    sample = static_cast<int16_t>(std::clamp<int32_t>(sample + value, INT16_MIN, INT16_MAX));
  }
}

void PcmQueue::skip(uint32_t samples) {
  const uint32_t begun = (samples + kRepeats - 1 - steps_left_) / kRepeats;
  queued_.take(begun);
  steps_left_ = (steps_left_ - samples) % kRepeats;
  from_ = to_ = 0;
}

}  // namespace cw::machine::audio
