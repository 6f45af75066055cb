// Gives a small counted loop a second copy with no poll, for when its whole cost is sure to fit
// before the deadline. With no call left in it, the C++ compiler keeps the clock and the globals
// in registers, hoists checks and may vectorise. The charges stay, so console time is the same.
#pragma once

#include "compiler/ir/ir.h"

namespace cw::opt {

void copy_loops_without_polls(ir::Program& program);

}  // namespace cw::opt
