#include "compiler/opt/stack_checks.h"

#include <algorithm>

#include "compiler/ir/function_size.h"
#include "compiler/ir/loops.h"
#include "compiler/opt/calls.h"
#include "runtime/lua/fiber.h"

namespace cw::opt {
namespace {

// Whether to force the function inline. The C++ compiler would inline a function with one caller by
// itself, but not once its address is taken to measure its frame. One with a loop gains too little.
bool is_best_merged(const ir::Function& function, size_t call_count) {
  return call_count == 1 && !function.needs_entry && !function.runs_once && !ir::has_loop(function);
}

}  // namespace

void place_stack_checks(ir::Program& program) {
  const CallGraph graph = call_graph(program);
  std::vector<size_t> call_counts(graph.size());
  for (const std::vector<ir::FunctionId>& callees : graph) {
    for (const ir::FunctionId callee : callees) {
      ++call_counts[callee];
    }
  }

  for (const std::vector<ir::FunctionId>& component : strongly_connected_components(graph)) {
    for (const ir::FunctionId id : component) {
      ir::Function& function = program.functions[id];
      uint32_t below = 0;
      for (const ir::FunctionId callee : graph[id]) {
        below = std::max(below, program.functions[callee].unchecked_depth);
      }
      const bool may_recurse = component.size() > 1 || std::ranges::count(graph[id], id) != 0;
      const bool must_check = may_recurse || ir::is_long(function);
      function.is_merged = !must_check && is_best_merged(function, call_counts[id]);
      const uint32_t depth = function.is_merged ? below : below + 1;
      function.checks_stack = must_check || depth > lua::kDeepestUnchecked;
      function.unchecked_depth = function.checks_stack ? 0 : depth;
    }
  }
}

}  // namespace cw::opt
