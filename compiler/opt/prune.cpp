#include "compiler/opt/prune.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "compiler/ir/flow.h"

namespace cw::opt {
namespace {

using ir::Op;

void decide_branch(ir::Instruction& branch) {
  const ir::Type condition = branch.operands.front().type;
  if (condition.kinds == 0) {
    branch = {.op = Op::kUnreachable};
  } else if (!condition.may_be(ir::kind::kFalsy)) {
    branch = ir::jump(branch.targets.front());
  } else if (!condition.may_be(ir::kind::kTruthy)) {
    branch = ir::jump(branch.targets.back());
  }
}

void remove_unreached_blocks(ir::Function& function) {
  const ir::Flow flow(function);
  std::erase_if(function.blocks, [&](const ir::Block& block) {
    return !flow.is_reached(flow.position(block.label));
  });
}

void join_blocks(ir::Function& function) {
  const ir::Flow flow(function);
  std::vector<ir::Block> joined;
  for (size_t position = 0; position < function.blocks.size(); ++position) {
    ir::Block& block = function.blocks[position];
    const bool only_follows = position != 0 &&
                              flow.predecessors(position) == std::vector{position - 1} &&
                              joined.back().terminator().op == Op::kJump;
    if (only_follows) {
      joined.back().instructions.pop_back();
      std::ranges::move(block.instructions, std::back_inserter(joined.back().instructions));
    } else {
      joined.push_back(std::move(block));
    }
  }
  function.blocks = std::move(joined);
}

}  // namespace

void prune(ir::Program& program) {
  for (ir::Function& function : program.functions) {
    if (!function.is_reached) function.blocks.front().instructions = {{.op = Op::kUnreachable}};
    for (ir::Block& block : function.blocks) {
      if (block.terminator().op == Op::kBranch) decide_branch(block.terminator());
    }
    remove_unreached_blocks(function);
    join_blocks(function);
  }
}

}  // namespace cw::opt
