// The sound device, or silence where there is none.
//
// The device's clock and the display's never quite agree. To keep the queue from running dry or
// growing, each tick's samples are stretched or squeezed by up to half a percent.
#pragma once

#include <cstdint>
#include <span>

#include "runtime/host/desktop/window/sdl.h"

namespace cw::host {

class Speaker {
 public:
  Speaker();
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;
  ~Speaker();

  // Follows sound devices as they come and go. Ignores other events.
  void handle(const SDL_Event& event);
  // `volume` is from 0 to kFullVolume.
  void play(std::span<const int16_t> samples, int volume);

 private:
  void open();
  void close();
  void queue(std::span<const int16_t> samples) const;
  void start_again();

  SDL_AudioDeviceID device_ = 0;
  int ticks_until_open_ = 0;  // 0 if no attempt is due.
  double average_queued_ = 0;
};

}  // namespace cw::host
