#include "compiler/opt/settled_boxes.h"

#include <map>
#include <vector>

#include "compiler/ir/flow.h"

namespace cw::opt {
namespace {

using ir::Instruction;
using ir::Op;

struct OwnBox {
  uint32_t index;
  size_t made_in;  // A block, as the next is.
  size_t last_set_in;
  bool is_captured = false;
};

// Whether control can come back from later code to an assignment, without making a new box.
bool may_be_set_again(const ir::Flow& flow, const OwnBox& box) {
  for (size_t block = box.made_in + 1; block <= box.last_set_in; ++block) {
    const ir::Flow::Blocks& sources = flow.predecessors(block);
    if (!sources.empty() && sources.back() >= box.last_set_in) return true;
  }
  return false;
}

void find_unsettled_boxes(const ir::Function& function, std::vector<bool>& is_settled) {
  std::map<ir::Register, OwnBox> own;
  const auto own_box = [&](const ir::Operand& operand) {
    const auto found = operand.is_register() ? own.find(operand.index) : own.end();
    return found == own.end() ? nullptr : &found->second;
  };
  for (size_t block = 0; block < function.blocks.size(); ++block) {
    for (const Instruction& each : function.blocks[block].instructions) {
      if (each.op == Op::kNewBox) {
        own.emplace(each.results.front(), OwnBox{each.index, block, block});
      } else if (each.op == Op::kSetBox) {
        OwnBox* const box = own_box(each.operands.front());
        if (box == nullptr || box->is_captured) is_settled[each.index] = false;
        if (box != nullptr) box->last_set_in = block;
      } else if (each.op == Op::kNewClosure) {
        for (const ir::Operand& capture : each.operands) {
          if (OwnBox* const box = own_box(capture)) box->is_captured = true;
        }
      }
    }
  }
  const ir::Flow flow(function);
  for (const auto& [holder, box] : own) {
    if (is_settled[box.index] && may_be_set_again(flow, box)) is_settled[box.index] = false;
  }
}

}  // namespace

void remove_settled_boxes(ir::Program& program) {
  std::vector<bool> is_settled(program.box_count, true);
  for (const ir::Function& function : program.functions) {
    find_unsettled_boxes(function, is_settled);
  }
  for (ir::Function& function : program.functions) {
    ir::for_each_instruction(function, [&](Instruction& each) {
      if (each.info().subject != ir::Subject::kBox || !is_settled[each.index]) return;
      if (each.op == Op::kSetBox) each.results = {each.operands.front().index};
      each.become_copy_of(each.operands.back());
    });
  }
}

}  // namespace cw::opt
