#include "compiler/bench/costs.h"

#include <algorithm>
#include <map>

#include "runtime/host/profiler/tally.h"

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
  for (uint32_t id = kMainLoop + 1; id < outline.places.size(); ++id) {
    costs.places[id].count = costs.counts.fired(id, Probe::kStatement);
    int64_t& runs = costs.lines[outline.places[id].line].count;
    runs = std::max(runs, costs.places[id].count);
  }
  for (size_t id = 0; id < outline.functions.size(); ++id) {
    const uint32_t entry = outline.functions[id].entry;
    costs.functions[id].count =
        costs.counts.fired(entry, Probe::kStart) + costs.counts.fired(entry, Probe::kEnter);
  }
  for (size_t id = 0; id < outline.loops.size(); ++id) {
    // A loop that opens the cart shares its place with the top level, which has a body too.
    const uint32_t head = outline.loops[id].head;
    costs.loops[id].count =
        costs.counts.fired(head, Probe::kBody) - costs.counts.fired(head, Probe::kStart);
    int64_t& runs = costs.lines[outline.places[head].line].count;
    runs = std::max(runs, costs.loops[id].count);
  }
}

}  // namespace

Counts add_up(const Outline& outline, const Run& counted,
              const std::function<bool(size_t span)>& is_wanted) {
  Counts counts;
  counts.cycle_amounts.resize(counted.nodes.size() * profiler::kAmountsPerNode);
  counts.probe_amounts.resize(outline.places.size() * lua::kProbeKinds);
  for (size_t id = 0; id < counted.spans.size(); ++id) {
    if (!is_wanted(id)) continue;
    const profiler::SpanRecord& span = counted.spans[id];
    counts.frames += span.frames;
    profiler::add_tally(counted.bytes_at(span.cycle_tally), counts.cycle_amounts);
    profiler::add_tally(counted.bytes_at(span.probe_tally), counts.probe_amounts);
  }
  return counts;
}

Counts add_up(const Outline& outline, const Run& counted, Range range) {
  return add_up(outline, counted,
                [&](size_t span) { return range.overlaps(counted.spans[span].pictures); });
}

void Costs::add_native_time(const Outline& outline, uint32_t place, double nanoseconds) {
  for (Cost* cost : owners(outline, *this, place)) {
    cost->native_ns += nanoseconds;
  }
}

Costs count_costs(const Outline& outline, const Run& counted, Range range) {
  Costs costs;
  costs.places.resize(outline.places.size());
  costs.lines.resize(outline.lines.size());
  costs.loops.resize(outline.loops.size());
  costs.functions.resize(outline.functions.size());
  costs.callees.resize(outline.loops.size());
  costs.counts = add_up(outline, counted, range);
  for (size_t id = 0; id < counted.nodes.size(); ++id) {
    const NodeRecord& node = counted.nodes[id];
    const int64_t cycles = costs.counts.cycles(id);
    note_callee(outline, counted, node, costs);
    if (cycles == 0) continue;
    for (Cost* cost : owners(outline, costs, node.place)) {
      cost->cycles += cycles;
      cost->system_cycles += costs.counts.system_cycles(id);
    }
    for (Cost* cost : enclosing(outline, costs, counted, id)) {
      cost->total_cycles += cycles;
    }
  }
  count_runs(outline, costs);
  return costs;
}

std::vector<Stack> count_stacks(const Outline& outline, const Run& counted, const Counts& counts) {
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
    stacks[id].cycles += counts.cycles(stack_of_node.size());
    stacks[id].system_cycles += counts.system_cycles(stack_of_node.size());
    stack_of_node.push_back(id);
  }
  return stacks;
}

}  // namespace cw::bench
