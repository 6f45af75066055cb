#include "compiler/opt/placeholders.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <vector>

#include "compiler/ir/loops.h"

namespace cw::opt {
namespace {

using ir::Op;

class PlaceholderSearch {
 public:
  explicit PlaceholderSearch(ir::Program& program)
      : program_(program),
        main_(program.functions[ir::kMain]),
        flow_(main_),
        is_block_passed_(flow_.size()),
        is_function_passed_(program.functions.size()) {}

  std::map<uint32_t, ir::Instruction*> find() {
    const ir::LoopTree loops(flow_);
    std::map<uint32_t, ir::Instruction*> found;
    for (const size_t block : flow_.order()) {
      if (loops.is_in_loop(block) || is_block_passed_[block]) continue;
      is_block_passed_[block] = true;
      pass_blocks_before(block);
      for (ir::Instruction& each : main_.blocks[block].instructions) {
        if (each.op == Op::kSetGlobal && each.operands.front().is_constant() &&
            !stored_.contains(each.index)) {
          found[each.index] = &each;
        }
        pass(each);
      }
    }
    return found;
  }

 private:
  void pass_blocks_before(size_t block) {
    for (std::vector<size_t> pending = flow_.predecessors(block); !pending.empty();) {
      const size_t earlier = pending.back();
      pending.pop_back();
      if (is_block_passed_[earlier]) continue;
      is_block_passed_[earlier] = true;
      std::ranges::copy(flow_.predecessors(earlier), std::back_inserter(pending));
      for (const ir::Instruction& each : main_.blocks[earlier].instructions) {
        pass(each);
      }
    }
  }

  // Notes the globals that it may store to, itself or through any chain of calls.
  void pass(const ir::Instruction& instruction) {
    std::vector<ir::FunctionId> pending;
    const auto note = [&](const ir::Instruction& each) {
      if (each.op == Op::kSetGlobal) stored_.insert(each.index);
      std::ranges::copy(each.may_run, std::back_inserter(pending));
    };
    for (note(instruction); !pending.empty();) {
      const ir::FunctionId id = pending.back();
      pending.pop_back();
      if (is_function_passed_[id]) continue;
      is_function_passed_[id] = true;
      ir::for_each_instruction(program_.functions[id], note);
    }
  }

  ir::Program& program_;
  ir::Function& main_;
  ir::Flow flow_;
  std::vector<bool> is_block_passed_;
  std::vector<bool> is_function_passed_;
  std::set<uint32_t> stored_;
};

}  // namespace

std::map<uint32_t, ir::Instruction*> find_placeholders(ir::Program& program) {
  return PlaceholderSearch(program).find();
}

}  // namespace cw::opt
