#include "runtime/host/replay/hash_log.h"

#include <charconv>
#include <initializer_list>
#include <utility>

namespace cw::host {

void HashLog::add_samples(std::span<const int16_t> samples) {
  sound_.add(samples.data(), samples.size_bytes());
}

std::string_view HashLog::line_for(std::span<const uint8_t, CW_SCREEN_PIXELS> colours) {
  machine::Hash picture;
  picture.add(colours.data(), colours.size());
  return line_with(picture);
}

std::string_view HashLog::line_for(const machine::DisplaySnapshot& snapshot) {
  return line_with(hasher_.hash_of(snapshot));
}

std::string_view HashLog::line_with(machine::Hash picture) {
  char* end = std::to_chars(line_.data(), line_.data() + line_.size(), ++pictures_).ptr;
  for (const machine::Hash hash : {picture, std::exchange(sound_, {})}) {
    *end++ = ' ';
    end = hash.write_hex(end);
  }
  *end++ = '\n';
  return {line_.data(), static_cast<size_t>(end - line_.data())};
}

}  // namespace cw::host
