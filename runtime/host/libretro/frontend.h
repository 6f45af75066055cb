// The functions that the frontend has handed to the core.
#pragma once

#include <libretro.h>

namespace cw::host {

struct Frontend {
  retro_environment_t environment = nullptr;
  retro_video_refresh_t video = nullptr;
  retro_audio_sample_batch_t audio = nullptr;
  retro_input_poll_t poll_input = nullptr;
  retro_input_state_t input = nullptr;
};

inline Frontend frontend;

}  // namespace cw::host
