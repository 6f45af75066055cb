// The "devkit" is what a cart can read besides buttons: mouse, keyboard, clipboard and dropped
// files.
//
// The mouse and keyboard read as idle until the cart turns them on in reg::kDevkit. As with
// buttons, the cart sees clicks, key presses and movement when the input is next sampled, and short
// ones are not lost.
#pragma once

#include <bitset>
#include <cstdint>
#include <string_view>

#include "runtime/machine/buffer.h"

namespace cw::machine {

enum MouseButton : uint8_t { kMouseLeft = 1, kMouseRight = 2, kMouseMiddle = 4 };

struct MouseState {
  int32_t x = 0;  // Screen pixels.
  int32_t y = 0;
  uint32_t buttons = 0;
  int32_t wheel = 0;
  int32_t moved_x = 0;  // Host pixels.
  int32_t moved_y = 0;
};

class Devkit {
 public:
  static constexpr int32_t kScancodeCount = 256;

  static bool enabled();
  static bool pointer_locked();

  void set_mouse(int32_t x, int32_t y, uint32_t mouse_buttons);
  void move_mouse(int32_t right, int32_t down, int32_t wheel);
  void set_key(int32_t scancode, bool down);
  void type(std::string_view utf8);

  void poll();

  // Its position is in the cart's pixels, which a screen mode may have stretched.
  MouseState mouse() const;
  bool key_held(int32_t scancode) const;

  ByteQueue typed;
  ByteQueue dropped_file;
  ByteQueue dropped_image;
  Buffer clipboard;  // P8SCII.

 private:
  using Keys = std::bitset<kScancodeCount>;

  MouseState live_mouse_;
  MouseState polled_mouse_;
  uint32_t clicks_ = 0;
  Keys keys_down_;
  Keys keys_tapped_;
  Keys polled_keys_;
};

// Polls the buttons and the devkit together.
void poll_input();

}  // namespace cw::machine
