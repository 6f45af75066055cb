// All that a user can do to a cart besides holding buttons. Each event is one call of the C API,
// kept as a value so that it can be recorded and made again.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace cw::host {

struct InputEvent {
  enum class Kind : uint8_t {
    kMouse,  // x, y and the buttons that are down.
    kMove,   // Right, down and the wheel.
    kKey,    // The scancode, and whether it is down.
    kType,
    kPaste,
    kFile,
    kImage,
    kReset,
  };

  Kind kind = Kind::kReset;
  std::array<int32_t, 3> numbers = {};
  std::string bytes = {};

  friend bool operator==(const InputEvent&, const InputEvent&) = default;
};

using InputEvents = std::vector<InputEvent>;

// Adds an event to those that wait for the next tick. A mouse reports far more often than a cart
// looks, so its steps between two other events become one.
void queue_event(InputEvents& waiting, InputEvent event);

void deliver(const InputEvent& event);

}  // namespace cw::host
