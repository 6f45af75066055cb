#include "runtime/host/replay/hash_log.h"

#include <utility>

namespace cw::host {

void HashLog::add_samples(std::span<const int16_t> samples) {
  sound_.add(samples.data(), samples.size_bytes());
}

std::string HashLog::line_for(std::span<const uint8_t, CW_SCREEN_PIXELS> colours) {
  machine::Hash picture;
  picture.add(colours.data(), colours.size());
  const machine::Hash sound = std::exchange(sound_, {});
  return std::to_string(++pictures_) + " " + picture.hex().c_str() + " " + sound.hex().c_str() +
         "\n";
}

}  // namespace cw::host
