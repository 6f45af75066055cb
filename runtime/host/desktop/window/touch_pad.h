// Buttons on a touch screen: a cross in one lower corner, O and X in the other, and pause above.
// They appear at the first touch. Each takes any finger, and a finger may slide from one to
// another.
#pragma once

#include <cstdint>
#include <map>

#include "runtime/host/desktop/window/sdl.h"

namespace cw::host {

class TouchPad {
 public:
  // The size of the window, in the renderer's pixels.
  void resize(SDL_Point size) { size_ = size; }
  // Ignores events that are not about fingers.
  void handle(const SDL_Event& event);
  // What is held, along with what was tapped since the last call.
  uint8_t take_buttons();

  bool is_shown() const { return is_shown_; }
  // Whether the event is one that SDL made up for the mouse, from a finger that is on a button.
  bool claims(const SDL_Event& event, SDL_Point place) const;
  void draw(SDL_Renderer* renderer) const;

 private:
  int unit() const;
  SDL_Rect area_of(uint8_t button) const;
  uint8_t buttons_at(SDL_Point place) const;
  uint8_t held() const;

  SDL_Point size_ = {};
  std::map<SDL_FingerID, uint8_t> fingers_;
  uint8_t taps_ = 0;
  bool is_shown_ = false;
};

}  // namespace cw::host
