// Lays out a function's blocks as nested `if` and `while`, with `goto` for whatever does not nest.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/emit/expression.h"
#include "compiler/ir/ir.h"

namespace cw::emit {

// Every statement that declares a variable starts so.
inline constexpr std::string_view kDeclarationStart = "const ";

// A block's statements, less its jump or branch. They may declare variables that only they and the
// condition use.
struct BlockText {
  std::vector<std::string> statements;
  Expression condition;  // A bool, if it ends in a branch.
};

// One line each, indented, for the inside of the function's braces.
std::string structure(const ir::Function& function, const std::vector<BlockText>& blocks);

}  // namespace cw::emit
