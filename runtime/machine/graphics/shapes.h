// Lines, rectangles, circles and ovals, in the pen's colour and the fill pattern.
//
// Positions are world coordinates, and corners are inclusive and in any order. Every call clips
// before it iterates, and charges the cycles that its visible pixels cost.
#pragma once

#include <cstdint>

#include "runtime/lua/fixed.h"

namespace cw::machine {

enum class Style : uint8_t {
  kOutline,
  kFilled,
  kInverted,  // Everything in the clip rectangle but the filled shape.
};

// Neither reads nor changes the stored end of the last line.
void draw_line(int32_t x0, int32_t y0, int32_t x1, int32_t y1);

void draw_rectangle(int32_t x0, int32_t y0, int32_t x1, int32_t y1, Style style);
// The same for `Style::kFilled`.
void fill_rectangle(int32_t x0, int32_t y0, int32_t x1, int32_t y1);

void draw_rounded_rectangle(int32_t x, int32_t y, int32_t width, int32_t height, int32_t radius,
                            Style style);
void draw_circle(int32_t x, int32_t y, Fixed radius, Style style);
void draw_oval(int32_t x0, int32_t y0, int32_t x1, int32_t y1, Style style);

}  // namespace cw::machine
