// Plays arbitrary sound data while it is poked, and checks that a cart cannot tell `skip` from
// `render`.
#include <fuzzer/FuzzedDataProvider.h>
#include <algorithm>
#include <cstdlib>
#include <random>
#include <vector>

#include "runtime/machine/audio/audio.h"
#include "runtime/machine/audio/sound_data.h"

namespace cw::machine::audio {
namespace {

constexpr int32_t kMaxSteps = 64;

enum class Action : uint8_t { kSfx, kMusic, kPokeSound, kPokeSwitch, kPcm, kMaxValue = kPcm };

void act(FuzzedDataProvider& input) {
  const auto action = input.ConsumeEnum<Action>();
  const int32_t a = input.ConsumeIntegral<int16_t>();
  const int32_t b = input.ConsumeIntegral<int16_t>();
  const auto byte = input.ConsumeIntegral<uint8_t>();
  switch (action) {
    case Action::kSfx:
      sfx(a % 70, byte % 8 - 3, b % 40, b / 40);
      break;
    case Action::kMusic:
      music(a % 70, b, byte);
      break;
    case Action::kPokeSound:
      ram[region::kMusic + std::abs(a) % (region::kUser - region::kMusic)] = byte;
      break;
    case Action::kPokeSwitch:
      ram[reg::kAudioRate + (a & 3)] = byte;
      break;
    case Action::kPcm:
      queue_pcm({ram, static_cast<size_t>(std::abs(a))});
      break;
  }
}

std::vector<int32_t> observe(FuzzedDataProvider input, bool with_sound) {
  std::minstd_rand random(input.ConsumeIntegral<uint16_t>());
  std::fill(&ram[reg::kFirst], &ram[reg::kEnd], Byte{0});
  std::generate(&ram[region::kMusic], &ram[region::kUser], [&] { return random() >> 8; });
  for (int32_t index = 0; index < kSfxCount; index += 2) {
    Sfx(index).set(Sfx::kSpeed, index % 5);
  }
  reset();

  std::vector<int32_t> stats;
  for (int32_t step = 0; step < kMaxSteps && input.remaining_bytes() > 0; ++step) {
    act(input);
    std::vector<int16_t> samples(input.ConsumeIntegralInRange(0, 2047));
    if (with_sound) {
      render(samples);
    } else {
      skip(static_cast<int32_t>(samples.size()));
    }
    stats.insert(stats.end(), {music_pattern(), music_ticks(), queued_pcm()});
    for (int32_t channel = 0; channel < kChannelCount; ++channel) {
      stats.insert(stats.end(), {playing_sfx(channel), playing_note(channel)});
    }
  }
  return stats;
}

}  // namespace
}  // namespace cw::machine::audio

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using cw::machine::audio::observe;
  if (observe({data, size}, true) != observe({data, size}, false)) std::abort();
  return 0;
}
