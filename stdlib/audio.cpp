#include "stdlib/audio.h"

#include "runtime/machine/audio/audio.h"

namespace cw::lib {

int32_t sfx(int32_t n, Value channel, int32_t offset, int32_t length) {
  return machine::audio::sfx(n, int_or(channel, machine::audio::kAnyChannel), offset, length);
}

void music(int32_t pattern, int32_t fade_ms, int32_t reserved_channels) {
  machine::audio::music(pattern, fade_ms, reserved_channels);
}

}  // namespace cw::lib
