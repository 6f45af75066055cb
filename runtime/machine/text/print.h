// `print` at the machine level: a P8SCII string becomes pixels, pokes, sounds and delays.
//
// Only the cursor, the left margin and the pen outlast a call, and they live in RAM.
#pragma once

#include <cstdint>
#include <string_view>

namespace cw::machine::text {

// Shows the screen and waits for the next frame. The delay codes call it in mid-string.
using Flip = void (*)();

struct Printed {
  // How far right and down the text reached, before the camera.
  int32_t right = 0;
  int32_t bottom = 0;
  // Whether the string waited for a frame.
  bool delayed = false;
};

// Prints at the cursor, scrolling the screen when the text reaches its foot. A null `flip` skips
// the delays.
Printed print(std::string_view text, Flip flip = nullptr);

// Prints at (x, y), makes x the left margin, and never scrolls.
Printed print_at(std::string_view text, int32_t x, int32_t y, Flip flip = nullptr);

}  // namespace cw::machine::text
