// The sound chip: four channels of sfx and music, plus a queue of raw samples.
//
// It reads its notes from RAM as it plays, and advances only when the host calls `render` or
// `skip`, on the cart's own thread. The two leave the same state as far as a cart can tell, so a
// run is the same with sound and without. All arithmetic is integer: the samples are the same
// everywhere.
//
// In this folder a "tick" is the chip's own step of 183 samples, and not the host's 1/60 s.
//
// The formulas for pitch, waveforms, noise and filters come from ridgekuhn/libp8synth (MIT).
#pragma once

#include <cstdint>
#include <span>

#include "runtime/machine/registers.h"

namespace cw::machine::audio {

inline constexpr int32_t kSampleRate = 22050;
inline constexpr int32_t kChannelCount = 4;

// Special values of the `n` and `channel` arguments of `sfx`.
inline constexpr int32_t kStop = -1;
inline constexpr int32_t kReleaseLoop = -2;
inline constexpr int32_t kAnyChannel = -1;
inline constexpr int32_t kStopEverywhere = -2;

// What the queries below report when nothing plays.
inline constexpr int32_t kIdle = -1;

// At 1, `render` and `skip` pause all sound. At 2, the host should keep calling them while the
// pause menu is open.
inline constexpr int32_t kPauseAddress = reg::kAudioPause;
inline constexpr int32_t kPaused = 1;
inline constexpr int32_t kPlayDuringMenu = 2;

// The level that carts are told to keep the PCM queue at: stat(109).
inline constexpr int32_t kPcmTargetLevel = 512;

// Silences everything, ready for another cart.
void reset();

// Returns the channel that sfx `n` started on, or kIdle. A `length` of 0 is no limit.
int32_t sfx(int32_t n, int32_t channel = kAnyChannel, int32_t offset = 0, int32_t length = 0);
void music(int32_t pattern, int32_t fade_ms = 0, int32_t reserved_channels = 0);

int32_t playing_sfx(int32_t channel);   // stat(46..49) and stat(16..19)
int32_t playing_note(int32_t channel);  // stat(50..53) and stat(20..23)
int32_t music_pattern();                // stat(54) and stat(24)
int32_t music_patterns_played();        // stat(55) and stat(25)
int32_t music_ticks();                  // stat(56) and stat(26)
bool music_playing();                   // stat(57)

// Queues unsigned 8-bit samples at a quarter of kSampleRate. What does not fit is dropped.
// False if there is no memory for them.
bool queue_pcm(std::span<const Byte> samples);
int32_t queued_pcm();  // stat(108)

// Fills `out` with the next mono samples.
void render(std::span<int16_t> out);
// Lets the same time pass without computing samples.
void skip(int32_t samples);

}  // namespace cw::machine::audio
