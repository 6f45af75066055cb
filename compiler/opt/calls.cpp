#include "compiler/opt/calls.h"

#include <algorithm>

namespace cw::opt {
namespace {

// Tarjan's algorithm.
class ComponentFinder {
 public:
  explicit ComponentFinder(const CallGraph& graph)
      : graph_(graph), depth_(graph.size(), kUnvisited) {
    for (ir::FunctionId id = 0; id < graph.size(); ++id) {
      visit(id);
    }
  }

  std::vector<std::vector<ir::FunctionId>> components;

 private:
  static constexpr size_t kUnvisited = SIZE_MAX;
  static constexpr size_t kFinished = SIZE_MAX - 1;

  // Returns the lowest position on the stack that can be reached from `id`.
  size_t visit(ir::FunctionId id) {
    if (depth_[id] != kUnvisited) return depth_[id];
    const size_t own = stack_.size();
    depth_[id] = own;
    stack_.push_back(id);
    size_t shallowest = own;
    for (const ir::FunctionId callee : graph_[id]) {
      shallowest = std::min(shallowest, visit(callee));
    }
    if (shallowest < own) return shallowest;
    components.emplace_back(stack_.begin() + static_cast<ptrdiff_t>(own), stack_.end());
    stack_.resize(own);
    for (const ir::FunctionId member : components.back()) {
      depth_[member] = kFinished;
    }
    return kFinished;
  }

  const CallGraph& graph_;
  std::vector<size_t> depth_;
  std::vector<ir::FunctionId> stack_;
};

}  // namespace

bool are_lua_functions(const ir::Program& program, ir::Type type) {
  return std::ranges::all_of(program.object_sets[type.functions], [](ir::Object function) {
    return function.origin == ir::Object::Origin::kFunction;
  });
}

bool calls_only_lua_functions(const ir::Program& program, const ir::Instruction& instruction) {
  return is_call(instruction) && instruction.is_raw && !instruction.may_run.empty() &&
         are_lua_functions(program, instruction.operands.front().type);
}

bool is_builtin(const ir::Program& program, const ir::Operand& operand, std::string_view name) {
  const std::span<const ir::Object> functions = program.object_sets[operand.type.functions];
  return operand.type.kinds == ir::kind::kFunction && functions.size() == 1 &&
         functions.front().origin == ir::Object::Origin::kBuiltin &&
         ir::builtins()[functions.front().index].name == name;
}

CallGraph call_graph(const ir::Program& program) {
  CallGraph graph(program.functions.size());
  for (ir::FunctionId id = 0; id < graph.size(); ++id) {
    ir::for_each_instruction(program.functions[id], [&](const ir::Instruction& instruction) {
      graph[id].insert(graph[id].end(), instruction.may_run.begin(), instruction.may_run.end());
    });
  }
  return graph;
}

std::vector<std::vector<ir::FunctionId>> strongly_connected_components(const CallGraph& graph) {
  return ComponentFinder(graph).components;
}

}  // namespace cw::opt
