// The quickest way to draw text: the narrow characters of the built-in font, eight to a vector.
//
// Each is four pixels wide with its gap, so a row of one is a 16-bit lane of the screen. It needs
// `kHasVectors`, and the screen in its usual place.
#pragma once

#include <cstdint>
#include <string_view>

namespace cw::machine::text {

// Draws in the pen's colour, as `draw_stencil` would. Every character must be printable and narrow.
void draw_narrow_text(std::string_view text, int32_t x, int32_t y);

}  // namespace cw::machine::text
