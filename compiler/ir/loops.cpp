#include "compiler/ir/loops.h"

#include <numeric>
#include <ranges>
#include <utility>

namespace cw::ir {

// After Havlak's "Nesting of Reducible and Irreducible Loops". Inner loops are found first, and
// each then stands as a single block, its head, in the search for those around it.
LoopTree::LoopTree(const Flow& flow) : innermost_(flow.size()) {
  std::vector<size_t> merged_into(flow.size());
  std::iota(merged_into.begin(), merged_into.end(), 0);
  const auto outermost_head = [&](size_t block) {
    while (merged_into[block] != block) {
      block = merged_into[block] = merged_into[merged_into[block]];
    }
    return block;
  };
  // For a block, or the loop that it heads: the blocks outside that lead in.
  std::vector<Flow::Blocks> entrances(flow.size());

  for (const size_t head : std::views::reverse(flow.order())) {
    Flow::Blocks pending;
    const auto follow = [&](const Flow::Blocks& sources) {
      for (const size_t source : sources) {
        (flow.is_ancestor(head, source) ? pending : entrances[head]).push_back(source);
      }
    };
    follow(flow.predecessors(head));
    if (pending.empty()) continue;

    const size_t loop = loops_.size();
    loops_.push_back({.head = head, .latches = pending});
    innermost_[head] = loop;
    while (!pending.empty()) {
      const size_t block = outermost_head(pending.back());
      pending.pop_back();
      if (block == head) continue;
      merged_into[block] = head;
      if (const std::optional<size_t> inner = innermost_[block]) {
        loops_[*inner].parent = loop;
        loops_[loop].has_inner_loop = true;
      } else {
        innermost_[block] = loop;
      }
      follow(std::exchange(entrances[block], {}));
    }
  }
}

const Loop* LoopTree::innermost(size_t block) const {
  return innermost_[block] ? &loops_[*innermost_[block]] : nullptr;
}

const Loop* LoopTree::headed_by(size_t block) const {
  const Loop* loop = innermost(block);
  return loop != nullptr && loop->head == block ? loop : nullptr;
}

bool has_loop(const Function& function) { return !LoopTree(Flow(function)).loops().empty(); }

bool is_side_of_choice(const Function& function, const Flow& flow, const LoopTree& loops,
                       size_t block) {
  if (flow.predecessors(block).size() != 1) return false;
  const size_t source = flow.predecessors(block).front();
  const Flow::Blocks& sides = flow.successors(source);
  return function.blocks[source].terminator().op == Op::kBranch &&
         loops.innermost(sides.front()) == loops.innermost(sides.back());
}

}  // namespace cw::ir
