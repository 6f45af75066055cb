// Recognises a loop over `all`, `pairs` or `ipairs` that is still in its usual form: it starts at
// the first entry, its head only steps and tests, and one block jumps back to that head.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "compiler/ir/flow.h"
#include "compiler/ir/liveness.h"

namespace cw::ir {

// The copies, in the block before the head, that give the iterator its first state. Empty if this
// is not the head of such a loop. If it is, the body starts with the block after it.
std::vector<const Instruction*> iterator_starts(size_t head, std::span<const Block> blocks,
                                                const Flow& flow, std::span<const Usage> usage);

}  // namespace cw::ir
