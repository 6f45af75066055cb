#include "runtime/host/desktop/window/speaker.h"

#include <algorithm>
#include <utility>

#include "runtime/host/cartwright.h"
#include "runtime/host/desktop/window/settings.h"

namespace cw::host {
namespace {

// All in samples. The target covers one of the device's blocks and a late tick or two.
constexpr int kDeviceBlock = 512;
constexpr int kTargetQueued = 1280;
constexpr int kMostQueued = 4 * kTargetQueued;
constexpr int kMostStretch = 2;
constexpr double kErrorPerStretch = 200;

// The device takes whole blocks, so one reading of the queue says little.
constexpr double kAveragingTicks = 30;

// Opening takes time, and a device may fail again at once.
constexpr int kTicksBeforeReopening = CW_TICK_RATE / 2;

// Linear interpolation that keeps the first and last samples, so that blocks still join.
void resample(std::span<const int16_t> from, std::span<int16_t> to) {
  const int steps = static_cast<int>(to.size()) - 1;
  for (int index = 0; index <= steps; ++index) {
    const int position = index * (static_cast<int>(from.size()) - 1);
    const int before = from[position / steps];
    const int after = from[(position + steps - 1) / steps];
    to[index] = static_cast<int16_t>(before + (after - before) * (position % steps) / steps);
  }
}

}  // namespace

Speaker::Speaker() {
  if (sdl.SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) open();
}

Speaker::~Speaker() { close(); }

void Speaker::open() {
  SDL_AudioSpec format = {};
  format.freq = CW_SAMPLE_RATE;
  format.format = AUDIO_S16SYS;
  format.channels = 1;
  format.samples = kDeviceBlock;
  // With no changes allowed, SDL converts to whatever the device needs.
  device_ = sdl.SDL_OpenAudioDevice(nullptr, 0, &format, nullptr, 0);
  if (device_ != 0) sdl.SDL_PauseAudioDevice(device_, 0);
}

void Speaker::close() {
  if (device_ != 0) sdl.SDL_CloseAudioDevice(std::exchange(device_, 0));
}

// A device that was unplugged stays open and silent: SDL does not move to another.
void Speaker::handle(const SDL_Event& event) {
  const bool is_removal = event.type == SDL_AUDIODEVICEREMOVED;
  if ((!is_removal && event.type != SDL_AUDIODEVICEADDED) || event.adevice.iscapture != 0) return;
  if (is_removal && event.adevice.which == device_) close();
  if (device_ == 0) ticks_until_open_ = kTicksBeforeReopening;
}

void Speaker::play(std::span<const int16_t> samples, int volume) {
  if (ticks_until_open_ == 1) open();
  if (ticks_until_open_ > 0) --ticks_until_open_;
  if (device_ == 0 || samples.empty()) return;
  const int queued = static_cast<int>(sdl.SDL_GetQueuedAudioSize(device_) / sizeof(int16_t));
  average_queued_ += (queued - average_queued_) / kAveragingTicks;
  if (queued == 0 || queued > kMostQueued) start_again();

  const auto wanted = static_cast<int>((kTargetQueued - average_queued_) / kErrorPerStretch);
  int16_t buffer[CW_MAX_TICK_SAMPLES + kMostStretch] = {};
  const std::span block(buffer, samples.size() + std::clamp(wanted, -kMostStretch, kMostStretch));
  resample(samples, block);
  // Squared, so that the steps sound about even.
  for (int16_t& sample : block) {
    sample = static_cast<int16_t>(sample * volume * volume / (kFullVolume * kFullVolume));
  }
  queue(block);
}

// One gap is better than the crackle of a queue that is always nearly empty.
void Speaker::start_again() {
  const int16_t silence[kTargetQueued] = {};
  sdl.SDL_ClearQueuedAudio(device_);
  queue(silence);
  average_queued_ = kTargetQueued;
}

void Speaker::queue(std::span<const int16_t> samples) const {
  sdl.SDL_QueueAudio(device_, samples.data(), samples.size_bytes());
}

}  // namespace cw::host
