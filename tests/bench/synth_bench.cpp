// The cost of one sixtieth of a second of sound.
#include <benchmark/benchmark.h>
#include <array>

#include "runtime/machine/audio/audio.h"
#include "runtime/machine/audio/sound_data.h"
#include "runtime/machine/audio/tone.h"

namespace cw::machine::audio {
namespace {

constexpr int32_t kFrameSamples = kSampleRate / 60;
constexpr int32_t kReverbAndDampen = 24 + 72;

// Every note fades, so that every tick needs a cross-fade.
void start_band(const std::array<Waveform, kChannelCount>& waveforms, int32_t filters) {
  reset();
  for (int32_t channel = 0; channel < kChannelCount; ++channel) {
    Sfx part(channel);
    part.set(Sfx::kSpeed, 12);
    part.set(Sfx::kLoopEnd, kNoteCount);
    part.set(Sfx::kFilters, filters);
    for (int32_t position = 0; position < kNoteCount; ++position) {
      part.set_note(position, {.key = 12 * channel + position * 7 % 12,
                               .instrument = static_cast<int32_t>(waveforms[channel]),
                               .volume = 4,
                               .effect = Effect::kFadeOut});
    }
    sfx(channel, channel);
  }
}

void render_frames(benchmark::State& state) {
  std::array<int16_t, kFrameSamples> samples;
  for ([[maybe_unused]] auto frame : state) {
    render(samples);
    benchmark::DoNotOptimize(samples);
  }
}

void render_band(benchmark::State& state, Waveform fourth, int32_t filters) {
  start_band({Waveform::kTriangle, Waveform::kPulse, Waveform::kOrgan, fourth}, filters);
  render_frames(state);
}

void render_silence(benchmark::State& state) {
  reset();
  render_frames(state);
}

void skip_band(benchmark::State& state) {
  start_band({}, 0);
  for ([[maybe_unused]] auto frame : state) {
    skip(kFrameSamples);
  }
}

BENCHMARK_CAPTURE(render_band, tones, Waveform::kSaw, 0);
BENCHMARK_CAPTURE(render_band, with_noise, Waveform::kNoise, 0);
BENCHMARK_CAPTURE(render_band, with_filters, Waveform::kSaw, kReverbAndDampen);
BENCHMARK(render_silence);
BENCHMARK(skip_band);

}  // namespace
}  // namespace cw::machine::audio
