// From the IR to C++: one function for each Lua function, with the cart's names.
#pragma once

#include <string>

#include "compiler/ir/ir.h"

namespace cw::emit {

struct Options {
  std::string name_space;
  bool line_directives = false;
};

// Defines `const cw::lua::Chunk NAME_SPACE::chunk`. It includes nothing, and needs
// stdlib/prelude.h.
std::string cart_code(const ir::Program& program, const Options& options);

}  // namespace cw::emit
