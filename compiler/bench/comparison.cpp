#include "compiler/bench/comparison.h"

#include <algorithm>
#include <cmath>

namespace cw::bench {
namespace {

double ratio(double after, double before) { return std::max(after, 1.0) / std::max(before, 1.0); }

double cycles_a_frame(const Version& version) {
  const Totals& totals = version.profile.steady.totals;
  return totals.a_frame(totals.cycles);
}

double time_a_frame(const Version& version, size_t run) {
  const Profile& profile = version.profile;
  return profile.steady.totals.a_frame(version.timed[run].native_ns(profile.frames.steady()));
}

// Runs are paired, so that a change in the machine's speed touches both sides of a ratio.
void compare_times(const Version& before, const Version& after, Comparison& comparison) {
  std::vector<double> logs(before.timed.size());
  for (size_t run = 0; run < logs.size(); ++run) {
    logs[run] = std::log(ratio(time_a_frame(after, run), time_a_frame(before, run)));
  }
  const Estimate change = estimate_mean(logs);
  comparison.native_percent = 100 * std::expm1(change.mean);
  comparison.native_low_percent = 100 * std::expm1(change.mean - change.margin);
  comparison.native_high_percent = 100 * std::expm1(change.mean + change.margin);
}

// The pictures that are compared. A slow start-up shows some of its own, which are passed over.
Range shown_pictures(const Profile& profile) {
  if (profile.frames.all.empty()) return {1, 0};
  const int64_t last = profile.frames.whole().last;
  const bool was_shown = profile.counted->pictures[last - 1].number != 0;
  return {profile.frames.all.front().number(), was_shown ? last : last - 1};
}

void compare_pictures(const Profile& before, const Profile& after, Comparison& comparison) {
  const Range first = shown_pictures(before);
  const Range second = shown_pictures(after);
  const auto hash = [](const Profile& profile, int64_t number) {
    return profile.counted->pictures[number - 1].hash;
  };
  comparison.pictures = std::min(first.last - first.first, second.last - second.first) + 1;
  int64_t same = 0;
  while (same < comparison.pictures &&
         hash(before, first.first + same) == hash(after, second.first + same)) {
    ++same;
  }
  const bool one_ended_sooner =
      first.last != second.last && first.last - first.first != second.last - second.first;
  if (same < comparison.pictures || one_ended_sooner) {
    comparison.first_difference = second.first + same;
  }
}

}  // namespace

Comparison compare(const Version& before, const Version& after) {
  Comparison comparison;
  comparison.cycles_percent = 100 * (ratio(cycles_a_frame(after), cycles_a_frame(before)) - 1);
  if (!after.timed.empty()) compare_times(before, after, comparison);
  compare_pictures(before.profile, after.profile, comparison);
  comparison.functions = changed_functions(before.profile, after.profile);
  comparison.lines = changed_lines(before.profile, after.profile);
  return comparison;
}

}  // namespace cw::bench
