// What text does to the whole screen. The clip rectangle applies; the palette and camera do not.
#pragma once

#include <cstdint>

namespace cw::machine::text {

// The rows that come in at the bottom are black.
void scroll_up(int32_t rows);

void clear_clip_box(int32_t colour);

}  // namespace cw::machine::text
