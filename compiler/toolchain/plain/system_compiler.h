#pragma once

#include "compiler/toolchain/from_source.h"

namespace cw::toolchain {

// $CXX, or else the first compiler on the PATH. Throws cart::CallError, which says what to install.
SourceCompiler system_compiler();

}  // namespace cw::toolchain
