#include "compiler/ir/dominators.h"

#include <ranges>
#include <utility>

namespace cw::ir {
namespace {

// By Cooper, Harvey and Kennedy's "A Simple, Fast Dominance Algorithm".
std::vector<size_t> find_immediate_dominators(const Flow& flow) {
  std::vector<size_t> rank(flow.size());
  for (size_t i = 0; i < flow.order().size(); ++i) {
    rank[flow.order()[i]] = i;
  }
  std::vector<size_t> immediate(flow.size(), kNoBlock);
  immediate[0] = 0;
  const auto common_dominator = [&](size_t a, size_t b) {
    while (a != b) {
      size_t& later = rank[a] > rank[b] ? a : b;
      later = immediate[later];
    }
    return a;
  };

  for (bool changed = true; std::exchange(changed, false);) {
    for (const size_t block : flow.order()) {
      if (block == 0) continue;
      size_t nearest = kNoBlock;
      // Taking the last predecessor first climbs a long `elseif` chain once, rather than once for
      // each branch.
      for (const size_t source : std::views::reverse(flow.predecessors(block))) {
        if (immediate[source] == kNoBlock) continue;
        nearest = nearest == kNoBlock ? source : common_dominator(nearest, source);
      }
      if (std::exchange(immediate[block], nearest) != nearest) changed = true;
    }
  }
  return immediate;
}

std::vector<Flow::Blocks> children_by(const std::vector<size_t>& parents) {
  std::vector<Flow::Blocks> children(parents.size());
  for (size_t block = 1; block < parents.size(); ++block) {
    if (parents[block] != kNoBlock) children[parents[block]].push_back(block);
  }
  return children;
}

}  // namespace

Dominators::Dominators(const Flow& flow)
    : immediate_(find_immediate_dominators(flow)), tree_(children_by(immediate_)) {}

}  // namespace cw::ir
