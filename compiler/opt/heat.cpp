#include "compiler/opt/heat.h"

#include <algorithm>
#include <bit>
#include <ranges>

#include "compiler/ir/dominators.h"
#include "compiler/ir/loops.h"
#include "compiler/opt/calls.h"

namespace cw::opt {
namespace {

constexpr int32_t kLevelsPerLoop = 3;
// Deep in a chain of tests is seldom as rare as halving at each would make it.
constexpr int32_t kMostHalvings = 3;

std::vector<int32_t> depths_of(const ir::LoopTree& loops) {
  std::vector<int32_t> depths(loops.loops().size());
  for (size_t i = depths.size(); i-- > 0;) {
    const std::optional<size_t> parent = loops.loops()[i].parent;
    depths[i] = parent ? depths[*parent] + 1 : 1;
  }
  return depths;
}

// Takes a block of the main chunk. The hidden main loop is the only code that has no line.
bool runs_each_frame(const ir::Program& program, const ir::LoopTree& loops, size_t block) {
  const auto is_hidden_call = [&](const ir::Instruction& each) {
    return is_call(each) && program.sites[each.site].line == 0;
  };
  return loops.is_in_loop(block) &&
         std::ranges::any_of(program.functions[ir::kMain].blocks[block].instructions,
                             is_hidden_call);
}

std::vector<Heat> heat_of_blocks(const ir::Program& program, ir::FunctionId id, Heat on_entry) {
  const ir::Function& function = program.functions[id];
  const ir::Flow flow(function);
  const ir::Dominators dominators(flow);
  const ir::LoopTree loops(flow);
  const std::vector<int32_t> depths = depths_of(loops);
  std::vector<int32_t> halvings(flow.size());
  std::vector<Heat> heats(flow.size(), on_entry);
  for (const size_t block : flow.order()) {
    const size_t above = dominators.immediate(block);
    const bool is_side = ir::is_side_of_choice(function, flow, loops, block);
    halvings[block] = std::min(halvings[above] + (is_side ? 1 : 0), kMostHalvings);
    if (id == ir::kMain && runs_each_frame(program, loops, block)) {
      heats[block].level += Heat::kEachFrame;
      continue;
    }
    heats[block].level -= halvings[block];
    const ir::Loop* const loop = loops.innermost(block);
    if (loop == nullptr) continue;
    heats[block].level += kLevelsPerLoop * depths[static_cast<size_t>(loop - loops.loops().data())];
    heats[block].is_in_loop = true;
  }
  return heats;
}

// A call that may reach several functions shares its runs among them.
void warm_callees(const ir::Instruction& call, Heat heat, std::vector<Heat>& on_entry) {
  const int32_t shared = heat.level - std::bit_width(call.may_run.size() / 2);
  for (const ir::FunctionId callee : call.may_run) {
    on_entry[callee].level = std::max(on_entry[callee].level, shared);
    on_entry[callee].is_in_loop = on_entry[callee].is_in_loop || heat.is_in_loop;
  }
}

}  // namespace

std::vector<std::vector<Heat>> guess_heat(const ir::Program& program) {
  std::vector<Heat> on_entry(program.functions.size());
  std::vector<std::vector<Heat>> heats(program.functions.size());
  const auto components = strongly_connected_components(call_graph(program));
  for (const ir::FunctionId id : components | std::views::reverse | std::views::join) {
    heats[id] = heat_of_blocks(program, id, on_entry[id]);
    for (size_t block = 0; block < heats[id].size(); ++block) {
      for (const ir::Instruction& each : program.functions[id].blocks[block].instructions) {
        warm_callees(each, heats[id][block], on_entry);
      }
    }
  }
  return heats;
}

bool has_main_loop(const ir::Program& program) {
  const ir::Flow flow(program.functions[ir::kMain]);
  const ir::LoopTree loops(flow);
  return std::ranges::any_of(flow.order(),
                             [&](size_t block) { return runs_each_frame(program, loops, block); });
}

}  // namespace cw::opt
