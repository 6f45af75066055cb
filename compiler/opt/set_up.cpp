#include "compiler/opt/set_up.h"

#include "compiler/ir/function_size.h"
#include "compiler/ir/loops.h"
#include "compiler/opt/heat.h"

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

// A guess may be wrong, so it is trusted only where a build is long, and where there is a main loop
// to measure it against.
void mark_seldom_run(ir::Program& program) {
  constexpr size_t kLeastProgram = 2500;
  constexpr size_t kLeastFunction = 12;
  constexpr int32_t kOneFrameInEight = Heat::kEachFrame - 3;
  if (ir::code_size(program) < kLeastProgram || !has_main_loop(program)) return;
  const std::vector<std::vector<Heat>> heats = guess_heat(program);
  for (ir::FunctionId id = 0; id < heats.size(); ++id) {
    ir::Function& function = program.functions[id];
    function.runs_seldom = !function.runs_once && heats[id].front().level < kOneFrameInEight &&
                           ir::code_size(function) >= kLeastFunction && !ir::has_loop(function);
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
  mark_seldom_run(program);
}

}  // namespace cw::opt
