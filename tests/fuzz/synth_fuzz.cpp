// Any RAM can be played. The input is the arguments of `music` and `sfx`, then a pattern for RAM.
#include <array>
#include <cstddef>
#include <cstdint>

#include "runtime/machine/audio/audio.h"
#include "runtime/machine/ram.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace cw::machine;
  constexpr size_t kArgumentCount = 7;
  constexpr size_t kSoundAddress = 0x3100;
  constexpr size_t kRegistersEnd = 0x5f80;
  if (size <= kArgumentCount) return -1;

  for (size_t i = 0; i < kRegistersEnd - kSoundAddress; ++i) {
    ram[kSoundAddress + i] = data[kArgumentCount + i % (size - kArgumentCount)];
  }
  const auto argument = [data](size_t index) { return static_cast<int8_t>(data[index]); };
  audio::reset();
  audio::music(argument(0), argument(1) * 256, argument(2));
  audio::sfx(argument(3), argument(4), argument(5), argument(6));

  std::array<int16_t, 1000> samples{};
  for (int round = 0; round < 3; ++round) {
    audio::render(samples);
    audio::skip(audio::kSampleRate / 2);
  }
  return 0;
}
