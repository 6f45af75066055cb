// The drawing rules, a pixel at a time and with no thought for speed.
//
// The real code must leave RAM exactly as these do. They share nothing with it but the memory map.
#pragma once

#include <cstdint>

#include "runtime/machine/display.h"
#include "runtime/machine/graphics/map.h"
#include "runtime/machine/graphics/shapes.h"
#include "runtime/machine/graphics/sprites.h"

namespace cw::machine::reference {

void pixel(int32_t x, int32_t y);
void flat_pixel(int32_t x, int32_t y, int32_t colour);
void line(int32_t x0, int32_t y0, int32_t x1, int32_t y1);
void rectangle(int32_t x0, int32_t y0, int32_t x1, int32_t y1, Style style);
void rounded_rectangle(int32_t x, int32_t y, int32_t width, int32_t height, int32_t radius,
                       Style style);
void circle(int32_t x, int32_t y, Fixed radius, Style style);
void oval(int32_t x0, int32_t y0, int32_t x1, int32_t y1, Style style);

void sprite(int32_t number, int32_t x, int32_t y, int32_t width, int32_t height, bool flip_x,
            bool flip_y);
void stretched(const Stretch& horizontal, const Stretch& vertical);
void map(int32_t cell_x, int32_t cell_y, int32_t x, int32_t y, int32_t columns, int32_t rows,
         int32_t layers);
void textured_line(int32_t x0, int32_t y0, int32_t x1, int32_t y1, TextureWalk walk,
                   int32_t layers);

uint8_t displayed_colour(const DisplaySnapshot& snapshot, int32_t x, int32_t y);

}  // namespace cw::machine::reference
