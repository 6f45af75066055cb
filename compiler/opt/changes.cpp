#include "compiler/opt/changes.h"

#include <algorithm>
#include <utility>

#include "compiler/ir/dominators.h"
#include "compiler/ir/loops.h"
#include "compiler/ir/print.h"

namespace cw::opt {

ChangeCounter::ChangeCounter(const ir::Program& program) : program_(program) {
  for (const ir::Function& function : program.functions) {
    functions_.push_back(lines_of(function));
  }
}

ChangeCounter::Lines ChangeCounter::lines_of(const ir::Function& function) const {
  const ir::Flow flow(function);
  const ir::Dominators dominators(flow);
  const ir::LoopTree loops(flow);
  const bool is_closure = !function.captures.empty();
  Lines lines = {{ir::print_heading(program_, function), {.is_in_closure = is_closure}}};
  std::vector<bool> is_in_branch(flow.size());
  for (const size_t block : flow.order()) {
    const size_t above = dominators.immediate(block);
    const bool is_side = ir::is_side_of_choice(function, flow, loops, block);
    is_in_branch[block] = is_in_branch[above] || is_side;
    for (const ir::Instruction& instruction : function.blocks[block].instructions) {
      lines.emplace(ir::print(program_, function, instruction),
                    Place{is_in_branch[block], loops.is_in_loop(block), is_closure});
    }
  }
  return lines;
}

void ChangeCounter::note(const std::string& pass) {
  std::vector<Place> changes;
  for (ir::FunctionId id = 0; id < functions_.size(); ++id) {
    Lines before = std::exchange(functions_[id], lines_of(program_.functions[id]));
    for (const auto& [line, place] : functions_[id]) {
      if (before.extract(line).empty()) changes.push_back(place);
    }
    for (const auto& [line, place] : before) {
      changes.push_back(place);
    }
  }
  table_ += pass + "\t" + std::to_string(changes.size());
  for (const auto sort : {&Place::is_in_branch, &Place::is_in_loop, &Place::is_in_closure}) {
    table_ += "\t" + std::to_string(std::ranges::count(changes, true, sort));
  }
  table_ += "\n";
}

}  // namespace cw::opt
