// From the syntax tree to the IR, with no optimisation: this is what -O0 compiles.
#pragma once

#include "compiler/cart/source.h"
#include "compiler/ir/ir.h"
#include "compiler/syntax/ast.h"

namespace cw::ir {

Program lower(const syntax::Chunk& chunk, const cart::Source& source);

}  // namespace cw::ir
