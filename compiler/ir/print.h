// The IR as text, for `--dump ir` and for the tests of passes.
#pragma once

#include <string>
#include <string_view>

#include "compiler/ir/ir.h"

namespace cw::ir {

std::string print(const Program& program);
std::string print(const Program& program, const Function& function);
std::string print(const Program& program, const Function& function, const Instruction& instruction);
// The first line of a function, with its signature and how it is called.
std::string print_heading(const Program& program, const Function& function);

std::string_view name_of(Guard guard);

}  // namespace cw::ir
