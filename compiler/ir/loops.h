// The loops of a function, and how they nest.
//
// A loop is a head and the blocks that lie on a cycle through it. A block that can only leave, such
// as one that ends in `break`, is not part of it. Every cycle lies in some loop, even one that
// `goto` enters at two places.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "compiler/ir/flow.h"

namespace cw::ir {

struct Loop {
  size_t head;
  std::vector<size_t> latches = {};   // The blocks that jump back to the head, ascending.
  std::optional<size_t> parent = {};  // Into LoopTree::loops().
  bool has_inner_loop = false;
};

class LoopTree {
 public:
  explicit LoopTree(const Flow& flow);

  // Each comes before the one that holds it.
  const std::vector<Loop>& loops() const { return loops_; }
  bool is_in_loop(size_t block) const { return innermost_[block].has_value(); }
  // These give null if there is none.
  const Loop* innermost(size_t block) const;
  const Loop* headed_by(size_t block) const;

 private:
  std::vector<Loop> loops_;
  std::vector<std::optional<size_t>> innermost_;
};

bool has_loop(const Function& function);

// Whether the block is reached only from a branch, other than a loop's own test.
bool is_side_of_choice(const Function& function, const Flow& flow, const LoopTree& loops,
                       size_t block);

}  // namespace cw::ir
