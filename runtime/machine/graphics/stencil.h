// Drawing in one flat colour, as text does.
//
// The camera, clip rectangle, draw palette and bitplane masks apply, and the fill pattern does not.
// Coordinates are world coordinates, and `colour` is an index into the draw palette. Nothing here
// charges cycles or changes the pen.
#pragma once

#include <cstdint>
#include <span>

namespace cw::machine {

// Draws a pixel for each 1 bit, from the top row down. Bit 0 is the leftmost pixel.
void draw_stencil(int32_t x, int32_t y, std::span<const uint8_t> rows, int32_t colour);
void draw_stencil(int32_t x, int32_t y, std::span<const uint32_t> rows, int32_t colour);

void fill_flat(int32_t x, int32_t y, int32_t width, int32_t height, int32_t colour);

}  // namespace cw::machine
