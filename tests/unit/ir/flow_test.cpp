// Dominators and loops against their definitions, on random graphs, which need not be reducible.
#include <gtest/gtest.h>

#include <random>
#include <vector>

#include "compiler/ir/dominators.h"
#include "compiler/ir/loops.h"

namespace cw::ir {
namespace {

constexpr int kGraphs = 2000;

// No edge leads to the entry.
Flow random_graph(std::mt19937& random) {
  const size_t size = 2 + random() % 10;
  std::vector<Flow::Blocks> successors(size);
  for (Flow::Blocks& targets : successors) {
    for (size_t count = (1 + random() % 5) / 2; count > 0; --count) {
      targets.push_back(1 + random() % (size - 1));
    }
  }
  return Flow(successors);
}

// The blocks that a path of one edge or more leads to from `start`, without passing `avoided`.
std::vector<bool> reached_from(const Flow& flow, size_t start, size_t avoided = kNoBlock) {
  std::vector<bool> is_reached(flow.size());
  for (Flow::Blocks pending = flow.successors(start); !pending.empty();) {
    const size_t block = pending.back();
    pending.pop_back();
    if (block == avoided || is_reached[block]) continue;
    is_reached[block] = true;
    pending.insert(pending.end(), flow.successors(block).begin(), flow.successors(block).end());
  }
  return is_reached;
}

TEST(Dominators, AreTheBlocksThatNoPathAvoids) {
  std::mt19937 random(1);
  for (int graph = 0; graph < kGraphs; ++graph) {
    const Flow flow = random_graph(random);
    const Dominators dominators(flow);
    for (const size_t avoided : flow.order()) {
      const std::vector<bool> is_reached = reached_from(flow, 0, avoided);
      for (const size_t block : flow.order()) {
        const bool is_cut_off = avoided == 0 || (block != 0 && !is_reached[block]);
        ASSERT_EQ(dominators.dominates(avoided, block), is_cut_off) << "graph " << graph;
      }
    }
  }
}

TEST(LoopTree, HoldsJustTheBlocksThatLieOnACycle) {
  std::mt19937 random(2);
  for (int graph = 0; graph < kGraphs; ++graph) {
    const Flow flow = random_graph(random);
    const LoopTree tree(flow);
    for (const size_t block : flow.order()) {
      ASSERT_EQ(tree.is_in_loop(block), reached_from(flow, block)[block]) << "graph " << graph;
    }
  }
}

TEST(LoopTree, NestsLoopsAndLeavesOutTheWayOut) {
  const Flow flow({{1}, {2}, {2, 3}, {4, 5}, {6}, {1}, {}});
  const LoopTree tree(flow);
  ASSERT_EQ(tree.loops().size(), 2U);
  const Loop* inner = tree.headed_by(2);
  const Loop* outer = tree.headed_by(1);
  EXPECT_EQ(&tree.loops()[inner->parent.value()], outer);
  EXPECT_TRUE(outer->has_inner_loop);
  EXPECT_FALSE(inner->has_inner_loop);
  EXPECT_EQ(outer->latches, Flow::Blocks{5});
  EXPECT_EQ(tree.innermost(3), outer);
  EXPECT_FALSE(tree.is_in_loop(4));
}

}  // namespace
}  // namespace cw::ir
