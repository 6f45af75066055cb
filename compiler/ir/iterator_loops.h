// Recognises a loop over `all`, `pairs` or `ipairs` that is still in its usual form: it starts at
// the first entry, its head only steps and tests, and one block jumps back to that head.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "compiler/ir/flow.h"
#include "compiler/ir/liveness.h"

namespace cw::ir {

// The block before the head leads into it, and the body starts with the block after it.
struct IteratorLoop {
  size_t latch;
  // The copies, in the block before the head, that give the iterator its first state.
  std::vector<const Instruction*> starts;
};

std::optional<IteratorLoop> iterator_loop_at(size_t head, std::span<const Block> blocks,
                                             const Flow& flow, std::span<const Usage> usage);

}  // namespace cw::ir
