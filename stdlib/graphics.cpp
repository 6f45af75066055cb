#include "stdlib/graphics.h"

#include <algorithm>

#include "runtime/machine/graphics/shapes.h"
#include "runtime/machine/state.h"

namespace cw::lib {
namespace {

using machine::ram;
using machine::Style;
namespace reg = machine::reg;

constexpr Fixed kDefaultRadius(4);

int32_t int_of(Optional argument) { return int_argument(argument.value()); }

Style outline_in(Optional colour) {
  take_colour(colour);
  return Style::kOutline;
}

Style fill_in(Optional colour) {
  if (!colour.given()) return Style::kFilled;
  const Fixed bits = number_argument(colour.value());
  machine::set_pen(bits);
  return machine::is_inverting(bits) ? Style::kInverted : Style::kFilled;
}

// Whether a colour argument may carry a fill pattern or inversion. The specialisations leave that
// case to the general form, out of line, so that they need not save their arguments.
bool has_colour_flags() { return ram[reg::kColourFlags] != 0; }

[[gnu::noinline]] void rectfill_with_flags(int32_t x0, int32_t y0, int32_t x1, int32_t y1,
                                           Fixed colour) {
  machine::set_pen(colour);
  if (!machine::is_inverting(colour)) return machine::fill_rectangle(x0, y0, x1, y1);
  machine::draw_rectangle(x0, y0, x1, y1, Style::kInverted);
}

Fixed radius_of(Optional radius) {
  return radius.given() ? number_argument(radius.value()) : kDefaultRadius;
}

void store_line_end(int32_t x, int32_t y) {
  machine::write_u16(reg::kLineEndX, x);
  machine::write_u16(reg::kLineEndY, y);
  ram[reg::kLineEndInvalid] = 0;
}

void continue_line(int32_t x, int32_t y) {
  if (ram[reg::kLineEndInvalid] == 0) {
    machine::draw_line(machine::read_i16(reg::kLineEndX), machine::read_i16(reg::kLineEndY), x, y);
  }
  store_line_end(x, y);
}

int32_t pixels_in(Value sprites) { return number_or(sprites, Fixed(1)).raw() / kOneTexel.raw(); }

}  // namespace

void pset_slowly(int32_t x, int32_t y, Fixed colour) {
  machine::set_pen(colour);
  machine::draw_pixel(x, y);
}

void sset(int32_t x, int32_t y, Optional colour) {
  sset_colour(x, y, colour.given() ? int_of(colour) : ram[reg::kPen]);
}

void fset(int32_t sprite, int32_t flag_or_flags, Optional value) {
  if (!value.given()) {
    machine::set_sprite_flags(sprite, flag_or_flags);
    return;
  }
  const int32_t flags = machine::sprite_flags(sprite);
  const int32_t bit = machine::flag_bit(flag_or_flags);
  machine::set_sprite_flags(sprite, value.value().is_truthy() ? flags | bit : flags & ~bit);
}

Value fget(int32_t sprite, Optional flag) {
  if (flag.given()) return fget_one(sprite, int_of(flag));
  return Fixed(fget_all(sprite));
}

[[gnu::noinline]] void line(Optional a, Optional b, Optional c, Optional d, Optional colour) {
  if (d.given()) {
    const int32_t x = int_of(c);
    const int32_t y = int_of(d);
    take_colour(colour);
    store_line_end(x, y);
    machine::draw_line(int_of(a), int_of(b), x, y);
  } else if (b.given()) {
    take_colour(c);
    continue_line(int_of(a), int_of(b));
  } else {
    take_colour(a);
    ram[reg::kLineEndInvalid] = 1;
  }
}

void rect(int32_t x0, int32_t y0, int32_t x1, int32_t y1, Optional colour) {
  machine::draw_rectangle(x0, y0, x1, y1, outline_in(colour));
}

[[gnu::noinline]] void rectfill(int32_t x0, int32_t y0, int32_t x1, int32_t y1, Optional colour) {
  machine::draw_rectangle(x0, y0, x1, y1, fill_in(colour));
}

void rrect(int32_t x, int32_t y, int32_t width, int32_t height, int32_t radius, Optional colour) {
  machine::draw_rounded_rectangle(x, y, width, height, radius, outline_in(colour));
}

void rrectfill(int32_t x, int32_t y, int32_t width, int32_t height, int32_t radius,
               Optional colour) {
  machine::draw_rounded_rectangle(x, y, width, height, radius, fill_in(colour));
}

void circ(int32_t x, int32_t y, Optional radius, Optional colour) {
  machine::draw_circle(x, y, radius_of(radius), outline_in(colour));
}

[[gnu::noinline]] void circfill(int32_t x, int32_t y, Optional radius, Optional colour) {
  machine::draw_circle(x, y, radius_of(radius), fill_in(colour));
}

void oval(int32_t x0, int32_t y0, int32_t x1, int32_t y1, Optional colour) {
  machine::draw_oval(x0, y0, x1, y1, outline_in(colour));
}

void ovalfill(int32_t x0, int32_t y0, int32_t x1, int32_t y1, Optional colour) {
  machine::draw_oval(x0, y0, x1, y1, fill_in(colour));
}

void spr(int32_t sprite, int32_t x, int32_t y, Value columns, Value rows, bool flip_x,
         bool flip_y) {
  machine::draw_sprite(sprite, x, y, pixels_in(columns), pixels_in(rows), flip_x, flip_y);
}

void map(int32_t cell_x, int32_t cell_y, int32_t x, int32_t y, Value columns, Value rows,
         int32_t layers) {
  const machine::MapLayout whole = machine::map_layout();
  machine::draw_map(cell_x, cell_y, x, y, int_or(columns, whole.width), int_or(rows, whole.height),
                    layers);
}

void tline(Optional x0, Optional y0, int32_t x1, int32_t y1, Fixed u, Fixed v, Value step_u,
           Fixed step_v, int32_t layers) {
  if (y0.given()) {
    machine::draw_textured_line(int_of(x0), int_of(y0), x1, y1,
                                {u, v, number_or(step_u, kOneTexel), step_v}, layers);
  } else if (x0.given()) {
    machine::state.tline_precision =
        std::clamp<int32_t>(int_of(x0), 0, machine::kMaxTlinePrecision);
  }
}

void line_colour(int32_t x0, int32_t y0, int32_t x1, int32_t y1, Fixed colour) {
  if (has_colour_flags())
    return line(Value(Fixed(x0)), Value(Fixed(y0)), Value(Fixed(x1)), Value(Fixed(y1)),
                Value(colour));
  machine::set_pen(colour);
  store_line_end(x1, y1);
  machine::draw_line(x0, y0, x1, y1);
}

void rectfill_pen(int32_t x0, int32_t y0, int32_t x1, int32_t y1) {
  machine::fill_rectangle(x0, y0, x1, y1);
}

void rectfill_colour(int32_t x0, int32_t y0, int32_t x1, int32_t y1, Fixed colour) {
  if (has_colour_flags()) return rectfill_with_flags(x0, y0, x1, y1, colour);
  machine::set_pen(colour);
  machine::fill_rectangle(x0, y0, x1, y1);
}

void circfill_colour(int32_t x, int32_t y, Fixed radius, Fixed colour) {
  if (has_colour_flags()) return circfill(x, y, Value(radius), Value(colour));
  machine::set_pen(colour);
  machine::draw_circle(x, y, radius, Style::kFilled);
}

}  // namespace cw::lib
