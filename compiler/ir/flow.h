// A function's control-flow graph. dominators.h, loops.h and liveness.h build on it, and together
// they are the only code that works out where control can go.
//
// Blocks are named by position. A Flow is a snapshot: a change to blocks or targets outdates it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "compiler/ir/ir.h"

namespace cw::ir {

inline constexpr size_t kNoBlock = SIZE_MAX;

class Flow {
 public:
  using Blocks = std::vector<size_t>;

  explicit Flow(const Function& function);
  // Of any graph whose entry is block 0.
  explicit Flow(std::vector<Blocks> successors);

  size_t size() const { return successors_.size(); }
  size_t position(Label label) const { return positions_[label]; }
  const Blocks& successors(size_t block) const { return successors_[block]; }
  // The reachable ones, in ascending order.
  const Blocks& predecessors(size_t block) const { return predecessors_[block]; }

  bool is_reached(size_t block) const { return visits_[block].first != kNoBlock; }
  // The blocks that are reached, in reverse postorder: each comes after all that dominate it.
  const Blocks& order() const { return order_; }
  // Whether `ancestor` is `block`, or is above it in the tree of the depth-first search.
  bool is_ancestor(size_t ancestor, size_t block) const;

 private:
  // The preorder numbers that a block and its descendants span.
  struct Visit {
    size_t first = kNoBlock;
    size_t last = kNoBlock;
  };

  void search();

  std::vector<size_t> positions_;
  std::vector<Blocks> successors_;
  std::vector<Blocks> predecessors_;
  std::vector<Visit> visits_;
  Blocks order_;
};

// Calls `visit` on each reachable instruction. If a register has one write, that is visited before
// its reads.
template <typename SomeFunction, typename Visit>
void for_each_in_flow_order(SomeFunction& function, const Flow& flow, Visit visit) {
  for (const size_t block : flow.order()) {
    for (auto& instruction : function.blocks[block].instructions) {
      visit(instruction);
    }
  }
}

}  // namespace cw::ir
