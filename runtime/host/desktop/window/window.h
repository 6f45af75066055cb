// The window: the picture, centred, at the largest whole scale that fits.
#pragma once

#include <cstdint>

#include "runtime/host/common/picture.h"
#include "runtime/host/desktop/window/sdl.h"
#include "runtime/host/desktop/window/touch_pad.h"

namespace cw::host {

class Window {
 public:
  // A scale of 0 picks one to suit the display. Throws Fault.
  Window(int scale, bool fullscreen);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  // Draws both, and waits for the display if its driver can.
  void present(const Picture& picture, const TouchPad& touch_pad);
  // Needed again after SDL_RENDER_DEVICE_RESET.
  void make_texture();
  void set_fullscreen(bool is_full);
  void set_title(const char* title);
  // Hides or captures the pointer, and takes typed text, only while cw_tick's flags ask for it.
  // Taking text brings up a phone's keyboard, and an input method's window.
  void suit_input_to(uint32_t flags);

  // In the renderer's pixels, which on a dense display are smaller than the window's points.
  SDL_Point output_size() const;
  SDL_Point output_point(SDL_Point point) const;
  // The screen pixel under a point of the window. It may lie outside the screen.
  SDL_Point screen_point(int x, int y) const;

 private:
  SDL_Rect picture_area() const;
  void set_icon();

  SDL_Window* window_ = nullptr;
  SDL_Renderer* renderer_ = nullptr;
  SDL_Texture* texture_ = nullptr;
  uint32_t input_flags_ = 0;
};

}  // namespace cw::host
