// The part of system.h that answers stat().

#include <algorithm>
#include <optional>

#include "runtime/machine/audio/audio.h"
#include "runtime/machine/state.h"
#include "stdlib/system.h"

namespace cw::lib {
namespace {

namespace audio = machine::audio;
using machine::devkit;
using machine::frame_clock;
using machine::session;

enum Stat : int32_t {
  kMemory = 0,
  kCpu = 1,
  kSystemCpu = 2,
  kClipboard = 4,
  kVersion = 5,
  kParameter = 6,
  kFrameRate = 7,
  kTargetFrameRate = 8,
  kHostFrameRate = 9,
  kDisplayCount = 11,
  kMenuBox = 12,   // 4 numbers.
  kOldSound = 16,  // The 11 that start at kChannelSfx, under their old numbers.
  kKeyHeld = 28,
  kKeyWaiting = 30,
  kNextKey = 31,
  kMouseX = 32,
  kMouseY = 33,
  kMouseButtons = 34,
  kMouseWheel = 36,
  kMouseMovedX = 38,
  kMouseMovedY = 39,
  kChannelSfx = 46,   // 4 channels.
  kChannelNote = 50,  // 4 channels.
  kMusicPattern = 54,
  kPatternsPlayed = 55,
  kMusicTicks = 56,
  kMusicPlaying = 57,
  kUtcDate = 80,    // 6 fields.
  kLocalDate = 90,  // 6 fields.
  kMemoryUncollected = 99,
  kBreadcrumb = 100,
  kBbsId = 101,
  kSite = 102,
  kLoadOutcome = 107,
  kPcmQueued = 108,
  kPcmTarget = 109,
  kFrameStepping = 110,
  kPcmTargetOnWeb = 111,
  kFileDropped = 120,
  kImageDropped = 121,
  kFolder = 124,
};

constexpr int32_t kCartVersion = 43;
constexpr int32_t kDateFields = 6;
constexpr int32_t kConstantMemoryKib = 256;

bool is_among(int32_t index, int32_t first, int32_t count) {
  return index >= first && index < first + count;
}

Fixed memory_kib() {
  if (session.constant_memory_stats) return Fixed(kConstantMemoryKib);
  const uint64_t raw = uint64_t{lua::heap::bytes_in_use()} * Fixed::kOne / 1024;
  return Fixed::from_raw(static_cast<int64_t>(std::min<uint64_t>(raw, Fixed::kMaxRaw)));
}

int32_t date_field(int32_t field, int32_t offset_seconds) {
  const int64_t now = session.unix_time_in_ticks / machine::kTicksPerSecond;
  const machine::Date date = machine::date_at(now + offset_seconds);
  const int32_t fields[] = {date.year, date.month, date.day, date.hour, date.minute, date.second};
  return fields[field];
}

int32_t menu_edge(int32_t edge) {
  const machine::MenuBox box = machine::pause_menu.box();
  const int32_t edges[] = {box.left, box.top, box.right, box.bottom};
  return edges[edge];
}

// The stats that come in runs of numbers.
std::optional<int32_t> listed_stat(int32_t index) {
  constexpr int32_t kChannels = audio::kChannelCount;
  if (is_among(index, kMenuBox, 4)) return menu_edge(index - kMenuBox);
  if (is_among(index, kChannelSfx, kChannels)) return audio::playing_sfx(index - kChannelSfx);
  if (is_among(index, kChannelNote, kChannels)) return audio::playing_note(index - kChannelNote);
  if (is_among(index, kUtcDate, kDateFields)) return date_field(index - kUtcDate, 0);
  if (is_among(index, kLocalDate, kDateFields)) {
    return date_field(index - kLocalDate, session.utc_offset_seconds);
  }
  return std::nullopt;
}

// A number with no meaning gives 0.
int32_t whole_number_stat(int32_t index) {
  if (is_among(index, kOldSound, kMusicPlaying - kChannelSfx)) index += kChannelSfx - kOldSound;
  switch (index) {
    case kVersion:
      return kCartVersion;
    case kFrameRate:
      return frame_clock.current_rate();
    case kTargetFrameRate:
      return frame_clock.target_rate();
    case kHostFrameRate:
      return machine::kTicksPerSecond;
    case kDisplayCount:
      return 1;
    case kMouseX:
      return devkit.mouse().x;
    case kMouseY:
      return devkit.mouse().y;
    case kMouseButtons:
      return static_cast<int32_t>(devkit.mouse().buttons);
    case kMouseWheel:
      return devkit.mouse().wheel;
    case kMouseMovedX:
      return devkit.mouse().moved_x;
    case kMouseMovedY:
      return devkit.mouse().moved_y;
    case kMusicPattern:
      return audio::music_pattern();
    case kPatternsPlayed:
      return audio::music_patterns_played();
    case kMusicTicks:
      return audio::music_ticks();
    case kLoadOutcome:
      return session.load_outcome;
    case kPcmQueued:
      return audio::queued_pcm();
    case kPcmTarget:
    case kPcmTargetOnWeb:
      return audio::kPcmTargetLevel;
    default:
      return listed_stat(index).value_or(0);
  }
}

}  // namespace

Value stat(int32_t index, int32_t argument) {
  switch (index) {
    case kMemory:
      lua::heap::collect();
      return memory_kib();
    case kMemoryUncollected:
      return memory_kib();
    case kCpu:
      return frame_clock.load();
    case kSystemCpu:
      return frame_clock.system_load();

    case kClipboard:
      return String::from(devkit.clipboard.view());
    case kParameter:
      return String::from(session.parameter.view());
    case kNextKey:
      return String::from(devkit.typed.take(1));
    case kFolder:
      return String::from("/");
    case kBreadcrumb:
      return session.breadcrumb() == nullptr ? nil
                                             : String::from(session.breadcrumb()->label.view());
    case kBbsId:
      return nil;
    case kSite:
      if (!session.site) return Fixed();
      return String::from(session.site->view());

    case kKeyHeld:
      return devkit.key_held(argument);
    case kKeyWaiting:
      return !devkit.typed.empty();
    case kMusicPlaying:
      return audio::music_playing();
    case kFrameStepping:
      return false;
    case kFileDropped:
      return !devkit.dropped_file.empty();
    case kImageDropped:
      return !devkit.dropped_image.empty();

    default:
      return Fixed(whole_number_stat(index));
  }
}

}  // namespace cw::lib
