// Which blocks lie on every path from the entry to a block. Only blocks that are reached count.
#pragma once

#include <cstddef>
#include <vector>

#include "compiler/ir/flow.h"

namespace cw::ir {

class Dominators {
 public:
  explicit Dominators(const Flow& flow);

  // The nearest other block that dominates it. The entry is its own.
  size_t immediate(size_t block) const { return immediate_[block]; }
  // Every block dominates itself.
  bool dominates(size_t dominator, size_t block) const {
    return tree_.is_ancestor(dominator, block);
  }

 private:
  std::vector<size_t> immediate_;
  Flow tree_;  // From each block to those that it dominates immediately.
};

}  // namespace cw::ir
