// One drawing call an iteration, at positions that the branch predictor cannot learn.
#include <benchmark/benchmark.h>

#include <array>
#include <cstdint>
#include <random>

#include "runtime/machine/display.h"
#include "runtime/machine/graphics/map.h"
#include "runtime/machine/graphics/shapes.h"
#include "runtime/machine/graphics/sprites.h"
#include "runtime/machine/graphics/stencil.h"

namespace cw::machine {
namespace {

// Calls `draw(x, y, n)`, each of the three being 0 to 127.
template <typename Draw>
void drawing(benchmark::State& state, Draw draw) {
  std::mt19937 noise(1);
  for (Byte& byte : ram) {
    byte = static_cast<Byte>(noise());
  }
  reset_registers();
  uint32_t bits = 1;
  for ([[maybe_unused]] auto iteration : state) {
    bits = bits * 1664525 + 1013904223;
    draw(static_cast<int32_t>(bits >> 25), static_cast<int32_t>(bits >> 18 & 127),
         static_cast<int32_t>(bits >> 11 & 127));
    benchmark::ClobberMemory();
  }
}

constexpr TextureWalk kWalk{Fixed(3), Fixed(5), Fixed::from_raw(0x1c00), Fixed::from_raw(0x900)};
constexpr std::array<uint8_t, 5> kGlyph = {7, 5, 7, 5, 5};

DisplaySnapshot snapshot;
std::array<uint8_t, kScreenPixels> colours;
std::array<uint32_t, kScreenPixels> pixels;

#define DRAWING(name, call)                                                    \
  BENCHMARK_CAPTURE(drawing, name,                                             \
                    []([[maybe_unused]] int32_t x, [[maybe_unused]] int32_t y, \
                       [[maybe_unused]] int32_t n) { call; })

DRAWING(cls, clear_screen(n));
DRAWING(pset, draw_pixel(x, y));
DRAWING(rectfill_span, draw_rectangle(x, y, n, y, Style::kFilled));
DRAWING(rectfill_4x4, draw_rectangle(x, y, x + 3, y + 3, Style::kFilled));
DRAWING(rectfill_screen, draw_rectangle(0, 0, 127, 127, Style::kFilled));
DRAWING(line_short, draw_line(x, y, x + n % 8, y + n / 16));
DRAWING(line_long, draw_line(x, y, n, 127 - y));
DRAWING(line_upright, draw_line(x, 0, x, 127));
DRAWING(circfill_2, draw_circle(x, y, Fixed(2), Style::kFilled));
DRAWING(circfill_20, draw_circle(x, y, Fixed(20), Style::kFilled));
DRAWING(circ_20, draw_circle(x, y, Fixed(20), Style::kOutline));
DRAWING(ovalfill_40x20, draw_oval(x - 20, y - 10, x + 20, y + 10, Style::kFilled));
DRAWING(spr_8x8, draw_sprite(n, x, y, 8, 8, n % 2 == 0, false));
DRAWING(spr_16x16, draw_sprite(n & ~1, x - 8, y - 8, 16, 16, false, false));
DRAWING(spr_32x32, draw_sprite(n % 8, x - 16, y - 16, 32, 32, false, false));
DRAWING(sspr_doubled, draw_stretched({n / 2, 16, x - 16, 32, false}, {0, 16, y - 16, 32, false}));
DRAWING(sspr_column, draw_stretched({n, 1, x, 1, false}, {0, 32, 0, 128, false}));
DRAWING(sspr_row, draw_stretched({0, 24, x / 2, 32 + n / 4, false}, {n, 1, y, 1, false}));
DRAWING(map_column, draw_map(n, y / 4, x, y / 2, 1, 8, 0));
DRAWING(map_layer, draw_map(x / 2, y / 4, -(n % 8), -(n / 16), 17, 17, 1));
DRAWING(map_screen, draw_map(x / 2, y / 4, -(n % 8), -(n / 16), 17, 17, 0));
DRAWING(tline_short, draw_textured_line(x, y, x + n % 16, y, kWalk, 0));
DRAWING(tline_row, draw_textured_line(0, y, 127, y, kWalk, 0));
DRAWING(tline_column, draw_textured_line(x, 0, x, 127, kWalk, 0));
DRAWING(glyph, draw_stencil(x, y, kGlyph, n));
DRAWING(snapshot, take_snapshot(snapshot));
DRAWING(colours, render_colours(snapshot, colours));
DRAWING(rgb, convert_to_rgb(colours, pixels));

}  // namespace
}  // namespace cw::machine
