// Sound, through an audio queue. It converts the rate, and follows the system's choice of speaker.
#ifdef __APPLE__

#include <algorithm>
#include <deque>
#include <mutex>

#include "runtime/host/desktop/window/cocoa/parts.h"

namespace cw::host::cocoa {
namespace {

// AudioStreamBasicDescription, for signed 16-bit mono.
struct StreamFormat {
  double sample_rate;
  uint32_t encoding = 0x6c70636d;  // "lpcm"
  uint32_t flags = 0b1100;         // Signed and packed.
  uint32_t bytes_per_packet = sizeof(int16_t);
  uint32_t frames_per_packet = 1;
  uint32_t bytes_per_frame = sizeof(int16_t);
  uint32_t channels = 1;
  uint32_t bits_per_channel = 16;
  uint32_t reserved = 0;
};

// The first fields of an AudioQueueBuffer.
struct Buffer {
  uint32_t capacity;
  int16_t* samples;
  uint32_t size;
};

constexpr int kBuffers = 3;
constexpr SDL_AudioDeviceID kOnlyDevice = 1;

void* audio_queue = nullptr;
std::mutex waiting_lock;
std::deque<int16_t> waiting;

// The system calls this on a thread of its own.
void refill(void* /*user*/, void* queue, Buffer* buffer) {
  const size_t room = buffer->capacity / sizeof(int16_t);
  std::fill_n(buffer->samples, room, 0);
  {
    const std::scoped_lock lock(waiting_lock);
    const auto end = waiting.begin() + static_cast<ptrdiff_t>(std::min(room, waiting.size()));
    std::copy(waiting.begin(), end, buffer->samples);
    waiting.erase(waiting.begin(), end);
  }
  buffer->size = buffer->capacity;
  call<int32_t>("AudioQueueEnqueueBuffer", queue, buffer, /*packets=*/uint32_t{0}, Object());
}

SDL_AudioDeviceID open_device(const char* /*name*/, int /*records*/, const SDL_AudioSpec* wanted,
                              SDL_AudioSpec* /*obtained*/, int /*changes*/) {
  const StreamFormat format = {.sample_rate = static_cast<double>(wanted->freq)};
  if (call<int32_t>("AudioQueueNewOutput", &format, refill, /*user=*/Object(),
                    /*run_loop=*/Object(),
                    /*mode=*/Object(), /*flags=*/uint32_t{0}, &audio_queue) != 0) {
    return 0;
  }
  const uint32_t size = wanted->samples * sizeof(int16_t);
  for (int count = 0; count < kBuffers; ++count) {
    Buffer* buffer = nullptr;
    if (call<int32_t>("AudioQueueAllocateBuffer", audio_queue, size, &buffer) != 0) break;
    refill(nullptr, audio_queue, buffer);
  }
  call<int32_t>("AudioQueueStart", audio_queue, /*time=*/Object());
  return kOnlyDevice;
}

void close_device(SDL_AudioDeviceID /*device*/) {
  call<int32_t>("AudioQueueDispose", audio_queue, /*at_once=*/kYes);
}

int add_samples(SDL_AudioDeviceID /*device*/, const void* bytes, uint32_t size) {
  const auto* const samples = static_cast<const int16_t*>(bytes);
  const std::scoped_lock lock(waiting_lock);
  waiting.insert(waiting.end(), samples, samples + size / sizeof(int16_t));
  return 0;
}

uint32_t waiting_bytes(SDL_AudioDeviceID /*device*/) {
  const std::scoped_lock lock(waiting_lock);
  return waiting.size() * sizeof(int16_t);
}

void drop_samples(SDL_AudioDeviceID /*device*/) {
  const std::scoped_lock lock(waiting_lock);
  waiting.clear();
}

}  // namespace

void provide_sound(SdlFunctions& functions) {
  functions.SDL_OpenAudioDevice = open_device;
  functions.SDL_CloseAudioDevice = close_device;
  functions.SDL_QueueAudio = add_samples;
  functions.SDL_GetQueuedAudioSize = waiting_bytes;
  functions.SDL_ClearQueuedAudio = drop_samples;
  // It plays from the moment that it is opened.
  do_nothing(functions.SDL_PauseAudioDevice);
}

}  // namespace cw::host::cocoa

#endif
