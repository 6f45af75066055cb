// Keeps both optimisers from doing a snippet's work ahead of time, or not at all.
//
// No variable is taken for a constant, and each pass finds its variables and all memory changed.
// Whatever a snippet puts in a variable or gets from a call counts as used, and the numbers that it
// passes to a call are not known. Types are left as they are, so the code is as specialised as it
// would be in a cart. Nothing here changes a charge.
#pragma once

#include "compiler/bench/snippet_source.h"
#include "compiler/ir/ir.h"

namespace cw::bench {

// `program` is snippet_source(), lowered and not yet optimised.
void add_barriers(ir::Program& program, const SnippetJob& job);

}  // namespace cw::bench
