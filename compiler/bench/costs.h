// Adds up a counting run's call tree by place, line, loop and function.
#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "compiler/bench/outline.h"
#include "compiler/bench/runs.h"

namespace cw::bench {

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
  std::vector<profiler::PlaceRecord> probes;  // By place.
  std::vector<std::set<uint32_t>> callees;    // By loop: the functions that ran inside it.

  void add_native_time(const Outline& outline, uint32_t place, double nanoseconds);
};

Costs count_costs(const Outline& outline, const Run& counted);

// A function, reached by one chain of functions.
struct Stack {
  static constexpr uint32_t kNone = UINT32_MAX;

  uint32_t caller = kNone;  // An earlier stack.
  uint32_t function = 0;
  int64_t cycles = 0;
  int64_t system_cycles = 0;
};

std::vector<Stack> count_stacks(const Outline& outline, const Run& counted);

}  // namespace cw::bench
