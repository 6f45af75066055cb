// Copying from the sprite sheet to the screen. Positions are world coordinates.
#pragma once

#include <cstdint>

namespace cw::machine {

// `spr`, with its size in pixels.
void draw_sprite(int32_t sprite, int32_t x, int32_t y, int32_t width, int32_t height, bool flip_x,
                 bool flip_y);
// The same for one cell that is not flipped.
void draw_cell(int32_t sprite, int32_t x, int32_t y);

// One axis of `sspr`. A negative `size` flips it, and extends backwards from `start`.
struct Stretch {
  int32_t sheet_start;
  int32_t sheet_size;
  int32_t start;
  int32_t size;
  bool flip;
};

void draw_stretched(const Stretch& horizontal, const Stretch& vertical);

}  // namespace cw::machine
