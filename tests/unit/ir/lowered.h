// From a few lines of Lua to their IR, with no main loop.
#pragma once

#include <stdexcept>
#include <string_view>

#include "compiler/ir/lower.h"
#include "compiler/syntax/parser.h"

namespace cw::ir {

inline Program lowered(std::string_view code, std::string_view main_loop = "") {
  const cart::Source source("a.p8", code);
  return lower(syntax::parse(source, main_loop), source);
}

inline const Function& function_named(const Program& program, std::string_view name) {
  for (const Function& function : program.functions) {
    if (function.name == name) return function;
  }
  throw std::out_of_range("no such function");
}

}  // namespace cw::ir
