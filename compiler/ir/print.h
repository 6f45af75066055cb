// The IR as text, for `--dump ir` and for the tests of passes.
#pragma once

#include <string>

#include "compiler/ir/ir.h"

namespace cw::ir {

std::string print(const Program& program);
std::string print(const Program& program, const Function& function);

}  // namespace cw::ir
