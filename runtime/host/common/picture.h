// Pictures as the player's files hold them.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "runtime/host/cartwright.h"

namespace cw::host {

using Picture = std::array<uint8_t, CW_SCREEN_PIXELS>;  // Display colours.

// Image files number the display colours 0-15 and 128-143 as 0-31.
inline constexpr int kImageColours = 32;
constexpr uint8_t image_index(uint8_t colour) { return (colour & 0x0f) | (colour & 0x80) >> 3; }

struct Rgb {
  uint8_t red, green, blue;
};

Rgb image_colour(int index);

// Image indices, row by row, with each pixel repeated `scale` times both ways.
std::vector<uint8_t> enlarge(const Picture& picture, int scale);

// The closest of the 16 ordinary colours.
uint8_t nearest_colour(Rgb pixel);

}  // namespace cw::host
