#include "compiler/opt/set_up.h"

#include "compiler/ir/loops.h"

namespace cw::opt {
namespace {

void mark(ir::Program& program, ir::FunctionId id, const std::vector<size_t>& call_sites) {
  ir::Function& function = program.functions[id];
  function.runs_once = true;
  const ir::Flow flow(function);
  const ir::LoopTree loops(flow);
  for (const size_t position : flow.order()) {
    if (loops.is_in_loop(position)) continue;
    for (const ir::Instruction& instruction : function.blocks[position].instructions) {
      for (const ir::FunctionId callee : instruction.may_run) {
        if (call_sites[callee] == 1 && !program.functions[callee].needs_entry)
          mark(program, callee, call_sites);
      }
    }
  }
}

}  // namespace

void find_set_up_code(ir::Program& program) {
  std::vector<size_t> call_sites(program.functions.size());
  for (const ir::Function& function : program.functions) {
    ir::for_each_instruction(function, [&](const ir::Instruction& instruction) {
      for (const ir::FunctionId callee : instruction.may_run) {
        ++call_sites[callee];
      }
    });
  }
  mark(program, ir::kMain, call_sites);
}

}  // namespace cw::opt
