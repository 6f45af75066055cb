// The eight players' buttons.
//
// The host may set them at any time. The cart sees them as they were at the last `poll`, which here
// means sampling the input, once for each update. A press that starts and ends between two polls
// still shows in the second.
#pragma once

#include <cstdint>

namespace cw::machine {

inline constexpr int32_t kPlayerCount = 8;
inline constexpr int32_t kButtonCount = 7;

enum ButtonBit : uint8_t {
  kButtonLeft = 0x01,
  kButtonRight = 0x02,
  kButtonUp = 0x04,
  kButtonDown = 0x08,
  kButtonO = 0x10,
  kButtonX = 0x20,
  kButtonPause = 0x40,
};

class Buttons {
 public:
  void set(int32_t player, uint32_t down);
  // A second source for player 0.
  void set_from_mouse(uint32_t down);

  // `ticks` is the game time that one poll stands for, which sets how soon a held button repeats.
  void poll(int32_t ticks);
  // Polls again, unless that would take away presses that the cart has yet to look at.
  void poll_if_read(int32_t ticks);

  uint32_t held(int32_t player) const { return held_[player]; }
  // Newly down, or repeating.
  uint32_t read_pressed(int32_t player) {
    presses_read_ = true;
    return pressed_[player];
  }

  // For the pause menu. These three look at all the players at once.
  uint32_t down_now() const;
  uint32_t take_taps();
  bool take_polled_pause();

  // Hides what is down from the cart until it has been let go.
  void ignore_until_released();

 private:
  struct Source {
    uint8_t down = 0;
    uint8_t tapped = 0;  // Went down since the last poll.
    uint8_t ignored = 0;
  };
  static constexpr int32_t kMouse = kPlayerCount;

  void update(Source& source, uint32_t down);
  void poll_player(int32_t player, uint32_t down, uint32_t tapped, int32_t ticks);

  Source sources_[kPlayerCount + 1];
  uint8_t held_[kPlayerCount] = {};
  uint8_t pressed_[kPlayerCount] = {};
  uint32_t polls_held_[kPlayerCount][kButtonCount] = {};
  uint8_t taps_ = 0;
  bool pause_polled_ = false;
  bool presses_read_ = false;
};

}  // namespace cw::machine
