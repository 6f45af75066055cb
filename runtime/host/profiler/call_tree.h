// Answers a counting build's probes, and gives each cycle to the place that spent it.
//
// At a probe the time is `cycles_spent()` plus what the function owes. All that has passed since
// the last probe goes to the node that was current, so the nodes add up to the console's own count
// whatever charged it.
//
// A statement that is already in the chain of calls is not added again, so recursion folds up and
// yet every active call is in the chain. A coroutine's calls hang from whatever last resumed it.
#pragma once

#include <vector>

#include "runtime/host/profiler/records.h"

namespace cw::profiler {

struct Counts {
  std::vector<NodeRecord> nodes;
  std::vector<PlaceRecord> places;  // Empty unless this is a counting build.
};

bool has_counted();

// Call it once, when the run is over.
Counts finish_counting();

}  // namespace cw::profiler
