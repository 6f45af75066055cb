// Pairs the functions and lines of two versions of a cart, and finds those whose cost changed.
//
// Lines move, so a function is known by its name, and a line by its function and its text. Those
// that share these are taken together. A line that was edited is paired with the one most like it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "compiler/bench/profile.h"

namespace cw::bench {

struct Change {
  struct Side {
    std::optional<Outline::Line> line;  // None if it did not run in this version.
    int64_t run_cycles = 0;             // In the whole run.
    // In the mean frame after start-up.
    double cycles = 0;
    double native_ns = 0;
  };

  std::string function;
  Side before = {};
  Side after = {};

  double extra_cycles() const { return after.cycles - before.cycles; }
  // By at least one cycle in the mean frame, once that is rounded.
  bool shows_in_frames() const;
};

// The largest change in the mean frame comes first. Functions that changed only in start-up are
// listed too.
std::vector<Change> changed_functions(const Profile& before, const Profile& after);
std::vector<Change> changed_lines(const Profile& before, const Profile& after);

}  // namespace cw::bench
