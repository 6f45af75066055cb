// Adds up a counting run's call tree by place, line, loop and function.
#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <vector>

#include "compiler/bench/outline.h"
#include "compiler/bench/runs.h"

namespace cw::bench {

// The tallies of some spans, added up.
struct Counts {
  int64_t frames = 0;
  std::vector<int64_t> cycle_amounts;
  std::vector<int64_t> probe_amounts;

  int64_t cycles(size_t node) const { return cycle_amounts[profiler::cycles_index(node)]; }
  int64_t system_cycles(size_t node) const {
    return cycle_amounts[profiler::system_cycles_index(node)];
  }
  int64_t fired(uint32_t place, lua::Probe kind) const {
    return probe_amounts[lua::probe_number(kind, place)];
  }
};

Counts add_up(const Outline& outline, const Run& counted,
              const std::function<bool(size_t span)>& is_wanted);
// Of the spans that overlap the range.
Counts add_up(const Outline& outline, const Run& counted, Range range);

// All but `total_cycles` leave out the Lua functions called, and a loop's inner loops.
struct Cost {
  int64_t cycles = 0;
  int64_t system_cycles = 0;  // The part of `cycles` inside builtins.
  int64_t total_cycles = 0;
  // A function's calls, a loop's passes, a place's runs, or the most of either on a line.
  int64_t count = 0;
  double native_ns = 0;
};

// Each is indexed as in the outline.
struct Costs {
  std::vector<Cost> places;
  std::vector<Cost> lines;
  std::vector<Cost> loops;
  std::vector<Cost> functions;
  Counts counts;
  std::vector<std::set<uint32_t>> callees;  // By loop: the functions that ran inside it.

  void add_native_time(const Outline& outline, uint32_t place, double nanoseconds);
};

Costs count_costs(const Outline& outline, const Run& counted, Range range);

// A function, reached by one chain of functions.
struct Stack {
  static constexpr uint32_t kNone = UINT32_MAX;

  uint32_t caller = kNone;  // An earlier stack.
  uint32_t function = 0;
  int64_t cycles = 0;
  int64_t system_cycles = 0;
};

// The same stacks come in the same order whatever the counts.
std::vector<Stack> count_stacks(const Outline& outline, const Run& counted, const Counts& counts);

}  // namespace cw::bench
