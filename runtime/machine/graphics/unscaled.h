// Copies columns of the sheet at their own width, with vectors.
#pragma once

#include "runtime/machine/graphics/axis.h"
#include "runtime/machine/ram.h"

namespace cw::machine {

// Neither axis may be empty, and the rows may be scaled.
void draw_unscaled(const Byte* sheet, Axis columns, Axis rows);

}  // namespace cw::machine
