#include "compiler/ir/flow.h"

#include <algorithm>
#include <utility>

namespace cw::ir {

Flow::Flow(const Function& function)
    : positions_(function.label_count), successors_(function.blocks.size()) {
  for (size_t block = 0; block < size(); ++block) {
    positions_[function.blocks[block].label] = block;
  }
  for (size_t block = 0; block < size(); ++block) {
    for (const Label target : function.blocks[block].terminator().targets) {
      successors_[block].push_back(position(target));
    }
  }
  search();
}

Flow::Flow(std::vector<Blocks> successors) : successors_(std::move(successors)) { search(); }

// It keeps its own stack, since a function can have many thousands of blocks in a row. It takes the
// last successor first, so that the order follows the source where it can.
void Flow::search() {
  struct Pending {
    size_t block;
    size_t successors_left;
  };
  visits_.resize(size());
  std::vector<Pending> path;
  size_t clock = 0;
  const auto enter = [&](size_t block) {
    visits_[block].first = clock++;
    path.push_back({block, successors_[block].size()});
  };
  for (enter(0); !path.empty();) {
    Pending& top = path.back();
    if (top.successors_left == 0) {
      visits_[top.block].last = clock - 1;
      order_.push_back(top.block);
      path.pop_back();
    } else if (const size_t next = successors_[top.block][--top.successors_left];
               !is_reached(next)) {
      enter(next);
    }
  }
  std::ranges::reverse(order_);

  predecessors_.resize(size());
  for (size_t block = 0; block < size(); ++block) {
    if (!is_reached(block)) continue;
    for (const size_t successor : successors_[block]) {
      predecessors_[successor].push_back(block);
    }
  }
}

bool Flow::is_ancestor(size_t ancestor, size_t block) const {
  const size_t visited = visits_[block].first;
  return visits_[ancestor].first <= visited && visited <= visits_[ancestor].last;
}

}  // namespace cw::ir
