// Passes the mouse, the keyboard and dropped files on to carts that read them directly.
#pragma once

#include <cstdint>

#include "runtime/host/desktop/player.h"
#include "runtime/host/desktop/window/sdl.h"
#include "runtime/host/desktop/window/window.h"

namespace cw::host {

class DevkitEvents {
 public:
  void handle(const SDL_Event& event, const Window& window, Player& player);

 private:
  SDL_Point pointer_ = {};
  uint32_t mouse_buttons_ = 0;
};

}  // namespace cw::host
