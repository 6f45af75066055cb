// Questions about calls that several passes ask, answered from what inference left.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "compiler/ir/ir.h"

namespace cw::opt {

inline bool is_call(const ir::Instruction& instruction) { return instruction.info().is_call; }

// Whether none of the type's functions is a builtin.
bool are_lua_functions(const ir::Program& program, ir::Type type);

// A call that runs one of `may_run`, or else raises.
bool calls_only_lua_functions(const ir::Program& program, const ir::Instruction& instruction);

// Whether the operand is this builtin and cannot be anything else.
bool is_builtin(const ir::Program& program, const ir::Operand& operand, std::string_view name);

// For each function, those that it may call.
using CallGraph = std::vector<std::vector<ir::FunctionId>>;

CallGraph call_graph(const ir::Program& program);

// Each component comes after all those that it calls.
std::vector<std::vector<ir::FunctionId>> strongly_connected_components(const CallGraph& graph);

}  // namespace cw::opt
