// How a second version of a cart differs from the first.
//
// It compares the mean frame after start-up, since the two runs need not have as many frames, and
// since work that is done once says nothing of how a game plays.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "compiler/bench/changes.h"
#include "compiler/bench/profile.h"

namespace cw::bench {

struct Comparison {
  double cycles_percent = 0;
  double native_percent = 0;
  // The 95% confidence interval of `native_percent`.
  double native_low_percent = 0;
  double native_high_percent = 0;
  int64_t pictures = 0;                     // That both showed.
  std::optional<int64_t> first_difference;  // A picture's number in the second.
  std::vector<Change> functions;
  std::vector<Change> lines;
};

struct Version {
  const Profile& profile;
  const std::vector<Run>& timed;  // None, or at least five, each made beside the other version's.
};

Comparison compare(const Version& before, const Version& after);

}  // namespace cw::bench
