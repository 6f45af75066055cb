// Finds the stores of `for k,v in pairs(a) do b[k]=v end`. Such a key can only be one of a's, so
// inference need not assume that any field of b may have changed.
#pragma once

#include <map>

#include "compiler/ir/flow.h"
#include "compiler/ir/ir.h"

namespace cw::opt {

struct EntryCopy {
  const ir::Instruction* step;  // The kNextStep that produced the key.
  bool keeps_value;             // The value stored is `v`, unchanged.
};

// Keyed by the kSetIndex that stores.
using EntryCopies = std::map<const ir::Instruction*, EntryCopy>;

EntryCopies find_entry_copies(const ir::Function& function, const ir::Flow& flow);

}  // namespace cw::opt
