#include "stdlib/draw_state.h"

namespace cw::lib {
namespace {

void set_palette_from(const Table& table, int32_t palette) {
  Table::Entry entry;
  uint32_t hint = 0;
  while (table.next(entry, hint) && !entry.key.is_nil()) {
    if (!entry.key.is_number()) continue;
    machine::set_palette_entry(palette, entry.key.number().to_int(), int_argument(entry.value));
  }
}

}  // namespace

Results clip(int32_t x, int32_t y, int32_t width, Optional height, bool within_previous) {
  const machine::Box old = machine::poked_clip_box();
  if (height.given()) {
    const machine::Box box{x, y, x + width, y + int_argument(height.value())};
    machine::set_clip(within_previous ? intersect(box, old) : box);
  } else {
    machine::reset_clip();
  }
  return results(Fixed(old.left), Fixed(old.top), Fixed(old.right), Fixed(old.bottom));
}

Fixed fillp(Fixed pattern) {
  const Fixed old = machine::fill_pattern();
  machine::set_fill_pattern(pattern);
  return old;
}

Results pal_of_any(Value first, Optional second, int32_t palette) {
  if (first.is_table()) {
    set_palette_from(*first.table(), int_argument(second.value()));
  } else if (second.given()) {
    const int32_t colour = int_argument(second.value());
    return results(Fixed(machine::set_palette_entry(palette, int_argument(first), colour)));
  } else if (first.is_nil()) {
    machine::reset_palettes();
  } else {
    machine::reset_palette(int_argument(first));
  }
  return {};
}

Value palt(Optional colour, Optional transparent) {
  const int32_t number = int_argument(colour.value());
  if (transparent.given()) return palt_one(number, transparent.value().is_truthy());
  return Fixed(colour.given() ? palt_all(number) : palt_reset());
}

}  // namespace cw::lib
