#include "compiler/bench/comparison.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace cw::bench {
namespace {

double ratio(int64_t after, int64_t before) {
  return static_cast<double>(std::max<int64_t>(after, 1)) /
         static_cast<double>(std::max<int64_t>(before, 1));
}

// Student's t for a two-sided 95%, by its series around the normal's. Within 1% from 4 degrees.
double student_t(double degrees) {
  constexpr double kZ = 1.959964;
  const double first = (std::pow(kZ, 3) + kZ) / 4;
  const double second = (5 * std::pow(kZ, 5) + 16 * std::pow(kZ, 3) + 3 * kZ) / 96;
  return kZ + first / degrees + second / (degrees * degrees);
}

// Runs are paired, so that a change in the machine's speed touches both sides of a ratio.
void compare_times(const Version& before, const Version& after, Comparison& comparison) {
  std::vector<double> logs(before.timed.size());
  std::ranges::transform(before.timed, after.timed, logs.begin(), [](const Run& a, const Run& b) {
    return std::log(ratio(b.native_ns(), a.native_ns()));
  });
  const auto count = static_cast<double>(logs.size());
  const double mean = std::reduce(logs.begin(), logs.end()) / count;
  double squares = 0;
  for (const double each : logs) {
    squares += (each - mean) * (each - mean);
  }
  const double margin = student_t(count - 1) * std::sqrt(squares / (count - 1) / count);
  comparison.native_percent = 100 * std::expm1(mean);
  comparison.native_low_percent = 100 * std::expm1(mean - margin);
  comparison.native_high_percent = 100 * std::expm1(mean + margin);
}

void compare_pictures(const Run& before, const Run& after, Comparison& comparison) {
  const auto shown = [](const Run& run) {
    return std::ranges::count_if(run.pictures, [](const auto& each) { return each.number != 0; });
  };
  comparison.pictures = std::min(shown(before), shown(after));
  int64_t same = 0;
  while (same < comparison.pictures && before.pictures[same].hash == after.pictures[same].hash) {
    ++same;
  }
  if (same < std::max(shown(before), shown(after))) comparison.first_difference = same + 1;
}

std::vector<Comparison::Function> compare_functions(const Profile& before, const Profile& after) {
  std::map<std::string, Comparison::Function> by_name;
  for (const Item& item : before.functions) {
    by_name[item.function].cycles_before += item.cost.cycles;
  }
  for (const Item& item : after.functions) {
    by_name[item.function].cycles_after += item.cost.cycles;
  }
  const auto change = [](const Comparison::Function& function) {
    return std::abs(function.cycles_after - function.cycles_before);
  };
  std::vector<Comparison::Function> changed;
  for (auto& [name, function] : by_name) {
    function.name = name;
    if (change(function) != 0) changed.push_back(function);
  }
  std::ranges::sort(changed, {}, [&](const Comparison::Function& function) {
    return std::pair(-change(function), std::string_view(function.name));
  });
  return changed;
}

}  // namespace

Comparison compare(const Version& before, const Version& after) {
  Comparison comparison;
  comparison.cycles_percent = 100 * (ratio(after.counted.cycles(), before.counted.cycles()) - 1);
  compare_times(before, after, comparison);
  compare_pictures(before.counted, after.counted, comparison);
  comparison.functions = compare_functions(before.profile, after.profile);
  return comparison;
}

}  // namespace cw::bench
