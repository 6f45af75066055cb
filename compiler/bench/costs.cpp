#include "compiler/bench/costs.h"

#include <algorithm>
#include <map>

namespace cw::bench {
namespace {

using lua::Probe;
using profiler::NodeRecord;

// The costs that a place's own spending is part of.
std::vector<Cost*> owners(const Outline& outline, Costs& costs, uint32_t id) {
  const Outline::Place& place = outline.places[id];
  std::vector<Cost*> found = {&costs.places[id], &costs.lines[place.line],
                              &costs.functions[place.function]};
  if (place.loop) found.push_back(&costs.loops[*place.loop]);
  return found;
}

// The costs whose totals a node is part of, each once however deep the recursion.
std::vector<Cost*> enclosing(const Outline& outline, Costs& costs, const Run& run, size_t node) {
  std::vector<Cost*> found;
  do {
    const uint32_t place = run.nodes[node].place;
    std::ranges::copy(owners(outline, costs, place), std::back_inserter(found));
    for (auto loop = outline.places[place].loop; loop; loop = outline.loops[*loop].outer) {
      found.push_back(&costs.loops[*loop]);
    }
    node = run.nodes[node].caller;
  } while (node != 0);
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

void note_callee(const Outline& outline, const Run& run, const NodeRecord& node, Costs& costs) {
  for (uint32_t call = node.caller; call != 0; call = run.nodes[call].caller) {
    const Outline::Place& place = outline.places[run.nodes[call].place];
    for (auto loop = place.loop; loop; loop = outline.loops[*loop].outer) {
      costs.callees[*loop].insert(outline.places[node.place].function);
    }
  }
}

void count_runs(const Outline& outline, Costs& costs) {
  for (size_t id = kMainLoop + 1; id < outline.places.size(); ++id) {
    costs.places[id].count = costs.probes[id][Probe::kStatement];
    int64_t& runs = costs.lines[outline.places[id].line].count;
    runs = std::max(runs, costs.places[id].count);
  }
  for (size_t id = 0; id < outline.functions.size(); ++id) {
    const profiler::PlaceRecord& entry = costs.probes[outline.functions[id].entry];
    costs.functions[id].count = entry[Probe::kStart] + entry[Probe::kEnter];
  }
  for (size_t id = 0; id < outline.loops.size(); ++id) {
    // A loop that opens the cart shares its place with the top level, which has a body too.
    const profiler::PlaceRecord& head = costs.probes[outline.loops[id].head];
    costs.loops[id].count = head[Probe::kBody] - head[Probe::kStart];
    int64_t& runs = costs.lines[outline.places[outline.loops[id].head].line].count;
    runs = std::max(runs, costs.loops[id].count);
  }
}

}  // namespace

void Costs::add_native_time(const Outline& outline, uint32_t place, double nanoseconds) {
  for (Cost* cost : owners(outline, *this, place)) {
    cost->native_ns += nanoseconds;
  }
}

Costs count_costs(const Outline& outline, const Run& counted) {
  Costs costs;
  costs.places.resize(outline.places.size());
  costs.lines.resize(outline.lines.size());
  costs.loops.resize(outline.loops.size());
  costs.functions.resize(outline.functions.size());
  costs.callees.resize(outline.loops.size());
  costs.probes = counted.places;
  costs.probes.resize(outline.places.size());
  for (size_t id = 0; id < counted.nodes.size(); ++id) {
    const NodeRecord& node = counted.nodes[id];
    for (Cost* cost : owners(outline, costs, node.place)) {
      cost->cycles += node.cycles;
      cost->system_cycles += node.system_cycles;
    }
    for (Cost* cost : enclosing(outline, costs, counted, id)) {
      cost->total_cycles += node.cycles;
    }
    note_callee(outline, counted, node, costs);
  }
  count_runs(outline, costs);
  return costs;
}

std::vector<Stack> count_stacks(const Outline& outline, const Run& counted) {
  std::vector<Stack> stacks;
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> stack_ids;
  std::vector<uint32_t> stack_of_node;
  for (const NodeRecord& node : counted.nodes) {
    const uint32_t caller = node.caller == 0 ? Stack::kNone : stack_of_node[node.caller];
    const uint32_t function = outline.places[node.place].function;
    uint32_t id = caller;
    if (caller == Stack::kNone || stacks[caller].function != function) {
      id = stack_ids.try_emplace({caller, function}, stacks.size()).first->second;
      if (id == stacks.size()) stacks.push_back({caller, function});
    }
    stacks[id].cycles += node.cycles;
    stacks[id].system_cycles += node.system_cycles;
    stack_of_node.push_back(id);
  }
  return stacks;
}

}  // namespace cw::bench
