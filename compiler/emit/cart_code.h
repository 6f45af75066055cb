// From the IR to C++: one function for each Lua function, with the cart's names.
#pragma once

#include <string>
#include <vector>

#include "compiler/emit/quotes.h"
#include "compiler/ir/ir.h"

namespace cw::emit {

struct Options {
  std::string name_space;
  const Quotes* quotes = nullptr;  // With these, each statement has its Lua above it.
  bool line_directives = false;
  bool numbers_functions = false;  // Each function's name ends in its ir::FunctionId.
  bool traces_guards = false;
};

// Defines `const cw::lua::Chunk NAME_SPACE::chunk`. It includes nothing, and needs
// stdlib/prelude.h.
std::string cart_code(const ir::Program& program, const Options& options);

struct DividedCode {
  std::string main;                // It defines the chunk.
  std::vector<std::string> parts;  // A small cart has none.
};

// The same as several translation units, each of which needs stdlib/prelude.h. Only Clang takes
// them.
DividedCode divided_cart_code(const ir::Program& program, const Options& options);

}  // namespace cw::emit
