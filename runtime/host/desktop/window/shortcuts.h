// The keys that are the player's, and not the cart's.
#pragma once

#include <cstdint>
#include <optional>

#include "runtime/host/desktop/window/sdl.h"

namespace cw::host {

enum class Shortcut : uint8_t {
  kFullscreen,
  kQuit,
  kRestart,
  kMute,
  kCpuMeter,
  kPaste,
  kScreenshot,
  kStartVideo,
  kSaveVideo,
  kRepeat,  // A key that is held with Ctrl or Alt. It does nothing, and is kept from the cart.
};

std::optional<Shortcut> shortcut_for(const SDL_Event& event);

}  // namespace cw::host
