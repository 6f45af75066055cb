// Answers a counting build's probes, and gives each cycle to the place that spent it.
//
// At a probe the time is `cycles_spent()` plus what the function owes. All that has passed since
// the last probe goes to the node that was current, so the nodes add up to the console's own count
// whatever charged it.
//
// A statement that is already in the chain of calls is not added again, so recursion folds up and
// yet every active call is in the chain. A coroutine's calls hang from whatever last resumed it.
#pragma once

#include <span>
#include <string>

#include "runtime/host/profiler/records.h"

namespace cw::profiler {

// As those of a SpanRecord.
struct Tallies {
  std::string cycles;
  std::string probes;
};

// False unless this is a counting build.
bool has_counted();

// All since the last call. Call it between ticks.
Tallies take_tallies();

std::span<const NodeRecord> call_tree();

}  // namespace cw::profiler
