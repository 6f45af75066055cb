// Drawing, and single pixels, cells and flags. None of these ever raises an error.
#pragma once

#include <cstdint>

#include "runtime/lua/target.h"
#include "runtime/machine/graphics/map.h"
#include "runtime/machine/graphics/pixels.h"
#include "runtime/machine/graphics/sprites.h"
#include "stdlib/builtin.h"
#include "stdlib/draw_state.h"
#include "stdlib/plain.h"

namespace cw::lib {

inline constexpr int32_t kSpritePixels = 8;
inline constexpr Fixed kOneTexel = Fixed(1) / Fixed(kSpritePixels);

inline void cls(int32_t colour) { machine::clear_screen(colour); }

// For any draw state.
void pset_slowly(int32_t x, int32_t y, Fixed colour);

inline void pset_colour(int32_t x, int32_t y, Fixed colour) {
  if (!plain::has_pen()) [[unlikely]] {
    return pset_slowly(x, y, colour);
  }
  plain::pset_colour(x, y, colour);
}

inline void pset(int32_t x, int32_t y, Optional colour) {
  if (colour.given()) return pset_colour(x, y, number_argument(colour.value()));
  machine::draw_pixel(x, y);
}

inline void sset_colour(int32_t x, int32_t y, int32_t colour) {
  machine::set_sheet_pixel(x, y, colour);
}

void sset(int32_t x, int32_t y, Optional colour);
inline void mset(int32_t x, int32_t y, int32_t tile) { machine::set_map_cell(x, y, tile); }
void fset(int32_t sprite, int32_t flag_or_flags, Optional value);

inline int32_t pget(int32_t x, int32_t y) { return machine::screen_pixel(x, y); }
inline int32_t sget(int32_t x, int32_t y) { return machine::sheet_pixel(x, y); }
inline int32_t mget(int32_t x, int32_t y) { return machine::map_cell(x, y); }
inline int32_t fget_all(int32_t sprite) { return machine::sprite_flags(sprite); }

inline bool fget_one(int32_t sprite, int32_t flag) {
  return (machine::sprite_flags(sprite) & machine::flag_bit(flag)) != 0;
}

Value fget(int32_t sprite, Optional flag);

// What the arguments mean depends on how many there are.
void line(Optional a, Optional b, Optional c, Optional d, Optional colour);

void rect(int32_t x0, int32_t y0, int32_t x1, int32_t y1, Optional colour);
void rectfill(int32_t x0, int32_t y0, int32_t x1, int32_t y1, Optional colour);
void rrect(int32_t x, int32_t y, int32_t width, int32_t height, int32_t radius, Optional colour);
void rrectfill(int32_t x, int32_t y, int32_t width, int32_t height, int32_t radius,
               Optional colour);
void circ(int32_t x, int32_t y, Optional radius, Optional colour);
void circfill(int32_t x, int32_t y, Optional radius, Optional colour);
void oval(int32_t x0, int32_t y0, int32_t x1, int32_t y1, Optional colour);
void ovalfill(int32_t x0, int32_t y0, int32_t x1, int32_t y1, Optional colour);

void spr(int32_t sprite, int32_t x, int32_t y, Value columns, Value rows, bool flip_x, bool flip_y);

inline void sspr(int32_t sheet_x, int32_t sheet_y, int32_t sheet_width, int32_t sheet_height,
                 int32_t x, int32_t y, Value width, Value height, bool flip_x, bool flip_y) {
  machine::draw_stretched({sheet_x, sheet_width, x, int_or(width, sheet_width), flip_x},
                          {sheet_y, sheet_height, y, int_or(height, sheet_height), flip_y});
}

void map(int32_t cell_x, int32_t cell_y, int32_t x, int32_t y, Value columns, Value rows,
         int32_t layers);
// With one argument, sets the precision of the map coordinates instead.
void tline(Optional x0, Optional y0, int32_t x1, int32_t y1, Fixed u, Fixed v, Value step_u,
           Fixed step_v, int32_t layers);

// Specialisations for the commonest argument counts of the calls above.
void line_colour(int32_t x0, int32_t y0, int32_t x1, int32_t y1, Fixed colour);
void rectfill_pen(int32_t x0, int32_t y0, int32_t x1, int32_t y1);
void rectfill_colour(int32_t x0, int32_t y0, int32_t x1, int32_t y1, Fixed colour);
void circfill_colour(int32_t x, int32_t y, Fixed radius, Fixed colour);

inline void spr_cell(int32_t sprite, int32_t x, int32_t y) { machine::draw_cell(sprite, x, y); }

inline void tline_steps(int32_t x0, int32_t y0, int32_t x1, int32_t y1, Fixed u, Fixed v,
                        Value step_u, Fixed step_v) {
  const machine::TextureWalk walk = {u, v, number_or(step_u, kOneTexel), step_v};
  if (!kSmallMachine && y0 == y1) return machine::draw_textured_span(x0, x1, y0, walk);
  machine::draw_textured_line(x0, y0, x1, y1, walk, 0);
}

}  // namespace cw::lib
