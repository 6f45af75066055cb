#include "runtime/machine/audio/audio.h"

#include <gtest/gtest.h>
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <numeric>
#include <random>
#include <vector>

#include "runtime/machine/audio/mixer.h"
#include "runtime/machine/audio/noise_walk.h"
#include "runtime/machine/audio/sound_data.h"
#include "runtime/machine/audio/tone.h"
#include "runtime/machine/system/hash.h"
#include "tests/unit/graphics/forms.h"

namespace cw::machine::audio {
namespace {

using Samples = std::vector<int16_t>;

constexpr int32_t kA440 = 33;
constexpr int32_t kNone = Pattern::kUnused;
constexpr int32_t kFlag = Pattern::kFlag;

constexpr Note note_on(Waveform waveform, int32_t key = kA440, Effect effect = Effect::kNone) {
  return {.key = key, .instrument = static_cast<int32_t>(waveform), .volume = 7, .effect = effect};
}

Sfx fill_sfx(int32_t index, int32_t speed, const Note& note = note_on(Waveform::kTriangle)) {
  Sfx sfx(index);
  sfx.clear();
  sfx.set(Sfx::kSpeed, speed);
  for (int32_t position = 0; position < kNoteCount; ++position) {
    sfx.set_note(position, note);
  }
  return sfx;
}

void set_pattern(int32_t index, const std::array<int32_t, kChannelCount>& bytes) {
  std::copy(bytes.begin(), bytes.end(), &ram[region::kMusic + index * Pattern::kSize]);
}

Samples listen(int32_t ticks) {
  Samples samples(static_cast<size_t>(ticks) * kTickSamples);
  render(samples);
  return samples;
}

void wait(int32_t ticks) { skip(ticks * kTickSamples); }

int32_t peak(const Samples& samples) {
  const auto [lowest, highest] = std::minmax_element(samples.begin(), samples.end());
  return std::max<int32_t>(-*lowest, *highest);
}

int32_t largest_jump(const Samples& samples) {
  int32_t jump = 0;
  for (size_t i = 1; i < samples.size(); ++i) {
    jump = std::max(jump, std::abs(samples[i] - samples[i - 1]));
  }
  return jump;
}

double frequency(const Samples& samples) {
  int32_t cycles = 0;
  for (size_t i = 1; i < samples.size(); ++i) {
    if (samples[i - 1] < 0 && samples[i] >= 0) ++cycles;
  }
  return cycles * double{kSampleRate} / static_cast<double>(samples.size());
}

class Audio : public testing::Test {
 protected:
  void SetUp() override {
    std::fill_n(ram, kRamSize, Byte{0});
    for (int32_t index = 0; index < kPatternCount; ++index) {
      set_pattern(index, {kNone, kNone, kNone, kNone});
    }
    reset();
  }
};

TEST_F(Audio, KeysAreTunedToConcertPitch) {
  for (const auto& [key, hertz] : {std::pair{9, 110}, {kA440, 440}, {36, 523}, {57, 1760}}) {
    fill_sfx(0, 16, note_on(Waveform::kTriangle, key));
    sfx(0, 0);
    EXPECT_NEAR(frequency(listen(240)), hertz, 1.5) << key;
  }
}

TEST_F(Audio, WaveformsHaveTheConsolesLevels) {
  const std::array<int32_t, 6> peaks = {16128, 16128, 10752, 8063, 8063, 10752};
  for (int32_t waveform = 0; waveform < std::ssize(peaks); ++waveform) {
    reset();
    fill_sfx(0, 16, note_on(static_cast<Waveform>(waveform), 0));
    sfx(0, 0);
    EXPECT_NEAR(peak(listen(100)), peaks[waveform], 20) << waveform;
  }
}

// The figures are from a recording of the console.
TEST_F(Audio, NoiseIsAsLoudAsTheConsoles) {
  for (const auto& [key, expected] : {std::pair{20, 6729}, {36, 8249}, {60, 13687}}) {
    fill_sfx(0, 16, note_on(Waveform::kNoise, key));
    sfx(0, 0);
    const Samples samples = listen(500);
    const double power = std::inner_product(samples.begin(), samples.end(), samples.begin(), 0.0);
    EXPECT_NEAR(std::sqrt(power / static_cast<double>(samples.size())), expected, expected * 0.03);
  }
}

TEST_F(Audio, NoiseGetsBrighterWithPitchAndLeavesTheCartsGeneratorAlone) {
  const auto brightness = [](int32_t key) {
    fill_sfx(0, 16, note_on(Waveform::kNoise, key));
    sfx(0, 0);
    return frequency(listen(100));
  };
  EXPECT_GT(brightness(60), 3 * brightness(4));
  EXPECT_EQ(read_u32(reg::kRandomState), 0U);
}

TEST_F(Audio, NotesStartChangeAndStopWithoutClicks) {
  Sfx tune = fill_sfx(0, 1, note_on(Waveform::kTriangle, 0));
  for (int32_t position = 0; position < kNoteCount; position += 3) {
    tune.set_note(position, {.key = 5, .instrument = 5, .volume = position % 8});
  }
  sfx(0, 0);
  // The steepest slope of these notes, and a full swing spread over the cross-fade.
  EXPECT_LT(largest_jump(listen(40)), 400 + 32256 / kOverlapSamples);
}

TEST_F(Audio, APlainNoteAfterAPhaserIsAtFullStrength) {
  for (int32_t speed = 1; speed < 60; ++speed) {
    fill_sfx(0, speed, note_on(Waveform::kSaw, 12)).set_note(0, note_on(Waveform::kPhaser));
    sfx(0, 0);
    listen(speed + 1);
    EXPECT_NEAR(peak(listen(20)), 10752, 100) << speed;
  }
}

TEST_F(Audio, ARestRewindsOnlyTheFirstVoice) {
  const auto starts_alike_after_a_rest = [](Waveform waveform) {
    reset();
    fill_sfx(0, 16, note_on(waveform)).set_note(1, {});
    sfx(0, 0);
    const Samples first = listen(1);
    listen(31);
    return listen(1) == first;
  };
  EXPECT_TRUE(starts_alike_after_a_rest(Waveform::kTriangle));
  EXPECT_FALSE(starts_alike_after_a_rest(Waveform::kPhaser));
}

TEST_F(Audio, DetuneMakesATriangleLouder) {
  constexpr int32_t kDetuneOne = 8;
  fill_sfx(0, 16).set(Sfx::kFilters, kDetuneOne);
  sfx(0, 0);
  EXPECT_NEAR(peak(listen(400)), 16128 * 1.25, 400);
}

TEST_F(Audio, ALastNoteMaySlideToSilence) {
  Sfx tune = fill_sfx(0, 16, {});
  tune.set_note(0, note_on(Waveform::kSquare));
  tune.set_note(1, {.key = kA440, .instrument = 3, .effect = Effect::kSlide});
  sfx(0, 0);
  listen(24);
  EXPECT_NEAR(peak(listen(1)), 8063 / 2.0, 550);
  listen(7);
  EXPECT_EQ(playing_sfx(0), kIdle);
}

TEST_F(Audio, AnInstrumentWithOnlyRestsLeftStartsAgain) {
  fill_sfx(1, 4, {}).set_note(0, note_on(Waveform::kSquare));
  fill_sfx(8, 8, {.key = 24, .instrument = 1, .volume = 7, .custom = true});
  sfx(8, 0);
  listen(8);
  EXPECT_GT(peak(listen(4)), 8000);
}

TEST_F(Audio, AnInstrumentRunsOnThroughARestAndRestartsForAFadeIn) {
  const auto frequency_after = [](const Note& second, const Note& third) {
    Sfx rising = fill_sfx(1, 16, note_on(Waveform::kSquare, kA440 + 12));
    rising.set_note(0, note_on(Waveform::kSquare));
    Sfx tune = fill_sfx(8, 16, {.key = 24, .instrument = 1, .volume = 7, .custom = true});
    tune.set_note(1, second);
    tune.set_note(2, third);
    sfx(8, 0);
    listen(34);
    return frequency(listen(14));
  };
  const Note rest = {.key = 24, .instrument = 1, .custom = true};
  Note note = {.key = 24, .instrument = 1, .volume = 7, .custom = true};
  EXPECT_NEAR(frequency_after(rest, note), 880, 20);
  EXPECT_NEAR(frequency_after({}, note), 440, 20);
  note.effect = Effect::kFadeIn;
  EXPECT_NEAR(frequency_after(rest, note), 440, 20);
}

TEST_F(Audio, AnInstrumentsDropIsRoundedMoreCoarsely) {
  const Sfx instrument = fill_sfx(1, 9, note_on(Waveform::kTriangle, 24, Effect::kDrop));
  const Sfx tune = fill_sfx(8, 9, {.key = 35, .instrument = 1, .volume = 7, .custom = true});
  EXPECT_EQ(tone_through_instrument(tune, 0, instrument, 0).step, 1462);
  EXPECT_EQ(tone_through_instrument(tune, 1, instrument, 1).step, 1296);
}

TEST_F(Audio, EffectsShapePitchAndLevel) {
  Sfx tune = fill_sfx(0, 16);
  const auto tone_with = [&](Effect effect, int32_t key, int32_t tick) {
    tune.set_note(1, note_on(Waveform::kTriangle, key, effect));
    return tone_at(tune, 16 + tick);
  };
  EXPECT_EQ(tone_with(Effect::kNone, kA440, 0).step, 1307);
  EXPECT_EQ(tone_with(Effect::kSlide, kA440 + 24, 8).step, 2615);
  EXPECT_EQ(tone_with(Effect::kVibrato, kA440, 4).step, 1307 * 130 / 128);
  EXPECT_EQ(tone_with(Effect::kDrop, kA440, 12).step, 1307 / 4);
  EXPECT_EQ(tone_with(Effect::kFadeIn, kA440, 4).level, kFullLevel / 4);
  EXPECT_EQ(tone_with(Effect::kFadeOut, kA440, 4).level, kFullLevel * 3 / 4);
  EXPECT_EQ(tone_with(Effect::kFastArpeggio, 7, 3).key, kA440);
  EXPECT_EQ(tone_with(Effect::kFastArpeggio, 7, 4).key, 7);
  EXPECT_EQ(tone_with(Effect::kSlowArpeggio, 7, 4).key, kA440);
}

TEST_F(Audio, AnSfxInstrumentIsTransposedAndRestartsOnlyForANewKey) {
  Sfx instrument = fill_sfx(1, 8, {});
  instrument.set_note(0, note_on(Waveform::kSquare, 24 + 12));
  instrument.set_note(kNoteCount - 1, note_on(Waveform::kSquare));
  Sfx tune = fill_sfx(8, 10, {.key = kA440, .instrument = 1, .volume = 7, .custom = true});
  tune.set_note(2, {.key = 0, .instrument = 1, .volume = 7, .custom = true});
  sfx(8, 0);
  EXPECT_NEAR(frequency(listen(8)), 880, 20);
  listen(2);
  EXPECT_EQ(peak(listen(10)), 0);
  EXPECT_GT(peak(listen(10)), 8000);
}

TEST_F(Audio, AWavetableInstrumentPlaysItsSamples) {
  Sfx table = fill_sfx(2, 1, {});
  std::fill_n(&ram[region::kSfx + 2 * Sfx::kSize], 32, Byte{64});
  std::fill_n(&ram[region::kSfx + 2 * Sfx::kSize + 32], 32, Byte{256 - 64});
  table.set(Sfx::kLoopStart, 0x80);
  fill_sfx(8, 16, {.key = kA440, .instrument = 2, .volume = 7, .custom = true});
  sfx(8, 0);
  const Samples bass = listen(120);
  EXPECT_NEAR(frequency(bass), 220, 2);
  EXPECT_EQ(peak(bass), 10752);
}

TEST_F(Audio, EchoesOutlastTheirSoundAndThenDieAway) {
  for (const int32_t distortion : {0x00, 0x01, 0x10}) {
    ram[reg::kAudioDistortion] = distortion;
    fill_sfx(0, 8).set(Sfx::kFilters, 48);
    sfx(0, 0, 0, 1);
    listen(9);
    EXPECT_EQ(playing_sfx(0), kIdle);
    EXPECT_GT(peak(listen(3)), 2000);
    listen(100);
    EXPECT_EQ(peak(listen(10)), 0);
  }
}

TEST_F(Audio, TheLowPassSoftensEdges) {
  fill_sfx(0, 16, note_on(Waveform::kSquare, 0));
  sfx(0, 0);
  const int32_t edge = largest_jump(listen(10));
  ram[reg::kAudioLowPass] = 0x01;
  EXPECT_NEAR(largest_jump(listen(10)), edge * 0.25, 5);
}

TEST_F(Audio, HalfRateHalvesPitchAndTempo) {
  fill_sfx(0, 20);
  set_pattern(0, {kNone, 0, kNone, kNone});
  ram[reg::kAudioRate] = 0x02;
  music(0);
  EXPECT_NEAR(frequency(listen(200)), 220, 2);
  EXPECT_EQ(playing_note(1), 5);
  EXPECT_EQ(music_ticks(), 100);
}

TEST_F(Audio, TheMixIsLinearUpToItsKnee) {
  const auto mixed = [](int16_t a, int16_t b, int16_t c) {
    std::array<Block, 4> blocks;
    blocks[0].fill(a);
    blocks[1].fill(b);
    blocks[2].fill(c);
    EXPECT_TRUE(mix({blocks.data(), &blocks[1], nullptr, &blocks[2]}, blocks[3]));
    return blocks[3][0];
  };
  EXPECT_EQ(mixed(10001, 10002, 4573), 24576);
  EXPECT_EQ(mixed(10000, 10000, 4576 + 250), 24576 + 10);
  EXPECT_EQ(mixed(-20000, -20000, 20000), -24576 - 15424 / 5 + 20000);
}

TEST_F(Audio, TheMixSoftensEachSumOfEachSample) {
  const auto soften = [](int32_t sum) {
    const int32_t linear = std::clamp(sum, -24576, 24576);
    return linear + (sum - linear) / 5;
  };
  std::mt19937 random(1);
  for (const int32_t quietness : {1, 1, 2, 3, 4, 5, 6, 8}) {
    std::array<Block, kChannelCount> in;
    for (Block& block : in) {
      std::generate(block.begin(), block.end(), [&] {
        const auto extreme = random() % 2 == 0 ? INT16_MIN : INT16_MAX;
        return (random() % 4 == 0 ? extreme : static_cast<int16_t>(random())) / quietness;
      });
    }
    in_each_form([&] {
      Block out;
      mix({in.data(), &in[1], &in[2], &in[3]}, out);
      for (int32_t i = 0; i < kTickSamples; ++i) {
        ASSERT_EQ(out[i],
                  soften(soften(soften(in[0][i] + in[1][i]) + soften(in[2][i] + in[3][i]))));
      }
    });
  }
}

template <size_t kSize>
void check_noise_walk(std::mt19937& random) {
  const auto up_to = [&](int32_t reach) {
    return std::uniform_int_distribution(-reach, reach)(random);
  };
  const auto fill = [&](auto& steps, int32_t reach) {
    for (Signed& lanes : steps) {
      for (int32_t lane = 0; lane < kLanes; ++lane) {
        lanes[lane] = static_cast<int16_t>(up_to(reach));
      }
    }
  };
  NoiseWalk<kSize> walk;
  fill(walk.kicks, kSquarePeak >> random() % 8);
  fill(walk.strides, INT16_MAX >> random() % 8);
  const int32_t start = up_to(kSquarePeak);
  std::array<int16_t, kSize> actual = {};
  std::array<int16_t, kSize> expected = {};
  ASSERT_EQ(walk.walk_from(start, actual), walk.walk_serially(start, expected));
  ASSERT_TRUE(std::equal(actual.begin(), actual.begin() + walk.kHeard, expected.begin()));
}

TEST_F(Audio, NoiseWalksInLanesAsItDoesSerially) {
  std::mt19937 random(1);
  for (int32_t i = 0; i < 500; ++i) {
    check_noise_walk<kBlockSamples>(random);
    check_noise_walk<kOverlapSamples>(random);
  }
}

TEST_F(Audio, SfxHonoursOffsetLengthAndLoops) {
  Sfx tune = fill_sfx(3, 2);
  tune.set(Sfx::kLoopStart, 2);
  tune.set(Sfx::kLoopEnd, 4);
  sfx(3, 1, 1, 5);
  std::vector<int32_t> notes;
  for (int32_t i = 0; i < 6; ++i) {
    notes.push_back(playing_note(1));
    wait(2);
  }
  EXPECT_EQ(notes, (std::vector{1, 2, 3, 2, 3, kIdle}));

  sfx(3, 1);
  wait(1000);
  sfx(kReleaseLoop, 1);
  wait(40);
  EXPECT_GT(playing_note(1), 4);
  wait(40);
  EXPECT_EQ(playing_sfx(1), kIdle);
}

TEST_F(Audio, AChannelIsFreedWhenOnlySilenceIsLeft) {
  fill_sfx(0, 4, {}).set_note(2, note_on(Waveform::kSaw));
  sfx(0);
  wait(11);
  EXPECT_EQ(playing_sfx(0), 0);
  wait(1);
  EXPECT_EQ(playing_sfx(0), kIdle);
}

TEST_F(Audio, ChannelsAreChosenFreeFirstThenMusicThenFastest) {
  for (int32_t index = 0; index < 8; ++index) {
    fill_sfx(index, index == 3 ? 2 : 16);
  }
  set_pattern(0, {0, 1, kNone, kNone});
  music(0, 0, 0b0001);
  EXPECT_EQ(sfx(3), 2);
  EXPECT_EQ(sfx(3), 2);
  EXPECT_EQ(sfx(4), 3);
  EXPECT_EQ(sfx(5), 1);
  EXPECT_EQ(sfx(6), 2);
  EXPECT_EQ(sfx(6, 0), 0);
  EXPECT_EQ(playing_sfx(2), kIdle);
  music(0, 0, 0b1111);
  EXPECT_EQ(sfx(7), kIdle);
}

TEST_F(Audio, CoveredMusicComesBackInTime) {
  fill_sfx(0, 10);
  fill_sfx(1, 1);
  set_pattern(0, {0, kNone, kNone, kNone});
  music(0);
  sfx(1, 0);
  wait(31);
  EXPECT_EQ(playing_sfx(0), 1);
  wait(1);
  EXPECT_EQ(playing_sfx(0), 0);
  EXPECT_EQ(playing_note(0), 3);
}

TEST_F(Audio, MusicFollowsItsFlags) {
  fill_sfx(0, 1);
  set_pattern(0, {0, kNone, kNone, kNone});
  set_pattern(1, {kFlag, kNone, kNone, kNone});
  set_pattern(2, {0, kNone | kFlag, kNone, kNone});
  music(0);
  std::vector<int32_t> order;
  for (int32_t i = 0; i < 5; ++i) {
    order.push_back(music_pattern());
    wait(kNoteCount);
  }
  EXPECT_EQ(order, (std::vector{0, 1, 2, 1, 2}));
  EXPECT_EQ(music_patterns_played(), 5);

  set_pattern(1, {0, kNone, kNone | kFlag, kNone});
  wait(kNoteCount);
  EXPECT_FALSE(music_playing());
  music(3);
  EXPECT_FALSE(music_playing());
}

TEST_F(Audio, TheFirstSfxThatDoesNotLoopSetsThePatternsLength) {
  fill_sfx(0, 50).set(Sfx::kLoopEnd, 4);
  fill_sfx(1, 3).set(Sfx::kLoopStart, 5);
  fill_sfx(2, 9);
  set_pattern(0, {0, 1, 2, kNone});
  music(0);
  wait(14);
  EXPECT_EQ(music_ticks(), 14);
  wait(1);
  EXPECT_EQ(music_ticks(), kIdle);
}

TEST_F(Audio, MusicFadesInAndOut) {
  fill_sfx(0, 255, note_on(Waveform::kSquare));
  set_pattern(0, {0, kNone, kNone, kNone});
  music(0, 1000);
  EXPECT_NEAR(peak(listen(61)), 4030, 100);
  EXPECT_NEAR(peak(listen(100)), 8063, 5);
  music(kStop, 500);
  wait(60);
  EXPECT_TRUE(music_playing());
  wait(1);
  EXPECT_FALSE(music_playing());
}

TEST_F(Audio, PausingHoldsEverything) {
  fill_sfx(0, 1);
  sfx(0);
  ram[kPauseAddress] = kPaused;
  EXPECT_EQ(peak(listen(10)), 0);
  wait(10);
  EXPECT_EQ(playing_note(0), 0);
}

TEST_F(Audio, PcmSamplesLastFourOutputSamples) {
  const std::array<Byte, 2> bytes = {128 + 4, 128 - 4};
  Samples out(12);
  queue_pcm(bytes);
  EXPECT_EQ(queued_pcm(), 2);
  render(out);
  EXPECT_EQ(out, (Samples{256, 512, 768, 1024, 512, 0, -512, -1024, -768, -512, -256, 0}));
  ram[reg::kFeatures] = kFeatureUnfilteredPcm;
  queue_pcm(bytes);
  render(out);
  EXPECT_EQ(out, (Samples{1024, 1024, 1024, 1024, -1024, -1024, -1024, -1024, 0, 0, 0, 0}));
}

struct Performance {
  std::vector<int32_t> stats;
  Samples samples;
};

// Random calls over random sound data. `piece` is how many samples to render at once; 0 skips.
Performance perform(uint32_t seed, size_t piece) {
  std::mt19937 random(seed);
  const auto below = [&](uint32_t limit) { return static_cast<int32_t>(random() % limit); };
  std::generate(&ram[region::kMusic], &ram[region::kUser], [&] { return below(256); });
  std::generate_n(&ram[reg::kAudioRate], 4, [&] { return below(256); });
  for (int32_t index = 0; index < kSfxCount; ++index) {
    Sfx(index).set(Sfx::kSpeed, below(4));
  }
  reset();

  Performance performance;
  for (int32_t step = 0; step < 60; ++step) {
    if (below(8) == 0) music(below(65) - 1, step % 3 * 150, step % 16);
    if (below(2) == 0) sfx(below(66) - 2, step % 6 - 2);
    if (below(4) == 0) queue_pcm({&ram[region::kSfx], static_cast<size_t>(below(500))});
    Samples samples(below(1000));
    if (piece == 0) skip(static_cast<int32_t>(samples.size()));
    for (size_t at = 0; piece != 0 && at < samples.size(); at += piece) {
      render(std::span(samples).subspan(at, std::min(piece, samples.size() - at)));
    }
    performance.samples.insert(performance.samples.end(), samples.begin(), samples.end());
    performance.stats.insert(performance.stats.end(),
                             {music_pattern(), music_ticks(), queued_pcm(), playing_sfx(step % 4),
                              playing_note(step % 4)});
  }
  return performance;
}

TEST_F(Audio, NeitherSkippingNorTheSizeOfARequestChangesAnything) {
  for (uint32_t seed = 0; seed < 30; ++seed) {
    const Performance whole = perform(seed, 1000);
    EXPECT_GT(peak(whole.samples), 0);
    EXPECT_EQ(perform(seed, 0).stats, whole.stats) << seed;
    EXPECT_TRUE(perform(seed, 7).samples == whole.samples) << seed;
  }
}

// Users' logs hold hashes of the samples, so no form of the synth may change one.
TEST_F(Audio, SamplesAreTheSameOnEveryMachine) {
  in_each_form([] {
    Hash hash;
    for (uint32_t seed = 0; seed < 30; ++seed) {
      const Samples samples = perform(seed, 1000).samples;
      hash.add(samples.data(), samples.size() * sizeof samples[0]);
    }
    EXPECT_EQ(hash.hex().view(), "113c6727346f5133");
  });
}

}  // namespace
}  // namespace cw::machine::audio
