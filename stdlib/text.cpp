#include "stdlib/text.h"

#include "runtime/machine/text/print.h"
#include "stdlib/draw_state.h"
#include "stdlib/strings.h"
#include "stdlib/system.h"

namespace cw::lib {

using machine::ram;
namespace reg = machine::reg;

Results print(Optional text, Optional x_or_colour, Optional y, Optional colour) {
  if (!text.given()) return {};
  const std::string_view characters = display_text(text.value())->text();
  take_colour(y.given() ? colour : x_or_colour);
  const machine::text::Printed printed =
      y.given() ? machine::text::print_at(characters, int_argument(x_or_colour.value()),
                                          int_argument(y.value()), flip)
                : machine::text::print(characters, flip);
  if (printed.delayed) return {};
  return results(Fixed(printed.right), Fixed(printed.bottom));
}

Results cursor(int32_t x, int32_t y, Optional colour) {
  const Results previous =
      results(Fixed(ram[reg::kCursorX]), Fixed(ram[reg::kCursorY]), Fixed(ram[reg::kPen]));
  ram[reg::kLeftMargin] = ram[reg::kCursorX] = static_cast<machine::Byte>(x);
  ram[reg::kCursorY] = static_cast<machine::Byte>(y);
  take_colour(colour);
  return previous;
}

}  // namespace cw::lib
