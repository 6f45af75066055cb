#include "runtime/machine/graphics/pixels.h"

#include "runtime/machine/graphics/brush.h"

namespace cw::machine {

[[gnu::flatten]] void plot_with_brush(int32_t x, int32_t y) { Brush::from_pen().plot(x, y); }

}  // namespace cw::machine
