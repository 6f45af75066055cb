#include "compiler/opt/tail_calls.h"

#include <algorithm>

#include "compiler/opt/calls.h"

namespace cw::opt {
namespace {

using ir::Instruction;
using ir::Operand;
using ir::Tail;

// A tail call stands just before its return.
Instruction* tail_call_of(ir::Block& block) {
  const size_t size = block.instructions.size();
  return size >= 2 && block.instructions[size - 2].tail == Tail::kBounces
             ? &block.instructions[size - 2]
             : nullptr;
}

bool calls_itself(const ir::Program& program, ir::FunctionId id, const Instruction& call) {
  const ir::Function& function = program.functions[id];
  const Operand& callee = call.operands.front();
  if (function.is_vararg || call.takes_open || callee.type.kinds != ir::kind::kFunction)
    return false;
  const bool is_same_closure = function.captures.empty() || callee.source == Operand::Source::kSelf;
  return is_same_closure && calls_only_lua_functions(program, call) &&
         call.may_run == std::vector{id};
}

void replace_by_jump(ir::Function& function, ir::Block& block, ir::Label start) {
  std::vector<Operand> arguments = tail_call_of(block)->operands;
  arguments.erase(arguments.begin());
  arguments.resize(function.parameters.size());
  block.instructions.resize(block.instructions.size() - 2, {ir::Op::kJump});
  // The arguments go through temporaries, since one may be another parameter.
  for (Operand& argument : arguments) {
    block.instructions.push_back(ir::copy(function.new_register(), argument));
    argument = Operand::of(block.instructions.back().results.front());
  }
  for (size_t i = 0; i < arguments.size(); ++i) {
    block.instructions.push_back(ir::copy(function.parameters[i], arguments[i]));
  }
  block.instructions.push_back(ir::jump(start));
}

void loop_on_self_calls(ir::Program& program, ir::FunctionId id) {
  ir::Function& function = program.functions[id];
  const ir::Label start = function.blocks.front().label;
  bool loops = false;
  for (ir::Block& block : function.blocks) {
    const Instruction* call = tail_call_of(block);
    if (call == nullptr || !calls_itself(program, id, *call)) continue;
    replace_by_jump(function, block, start);
    loops = true;
  }
  if (loops)
    function.blocks.insert(function.blocks.begin(), {function.new_label(), {ir::jump(start)}});
}

}  // namespace

void resolve_tail_calls(ir::Program& program) {
  CallGraph graph(program.functions.size());
  for (ir::FunctionId id = 0; id < graph.size(); ++id) {
    loop_on_self_calls(program, id);
    for (ir::Block& block : program.functions[id].blocks) {
      if (const Instruction* call = tail_call_of(block)) {
        graph[id].insert(graph[id].end(), call->may_run.begin(), call->may_run.end());
      }
    }
  }
  for (std::vector<ir::FunctionId>& cycle : strongly_connected_components(graph)) {
    std::ranges::sort(cycle);
    const auto is_in_cycle = [&](ir::FunctionId id) {
      return std::ranges::binary_search(cycle, id);
    };
    for (const ir::FunctionId id : cycle) {
      for (ir::Block& block : program.functions[id].blocks) {
        Instruction* call = tail_call_of(block);
        if (call != nullptr && std::ranges::none_of(call->may_run, is_in_cycle))
          call->tail = Tail::kFrameless;
      }
    }
  }
}

}  // namespace cw::opt
