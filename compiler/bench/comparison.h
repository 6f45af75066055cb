// How a second version of a cart differs from the first.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "compiler/bench/profile.h"

namespace cw::bench {

struct Comparison {
  // Functions of one name are taken together, since their lines may have moved.
  struct Function {
    std::string name;
    int64_t cycles_before = 0;
    int64_t cycles_after = 0;
  };

  double cycles_percent = 0;
  double native_percent = 0;
  // The 95% confidence interval of `native_percent`.
  double native_low_percent = 0;
  double native_high_percent = 0;
  int64_t pictures = 0;                     // That both showed.
  std::optional<int64_t> first_difference;  // A picture's number.
  std::vector<Function> functions;          // Those that changed, most first.
};

struct Version {
  const Profile& profile;
  const Run& counted;
  const std::vector<Run>& timed;  // At least five, each made beside the other version's.
};

Comparison compare(const Version& before, const Version& after);

}  // namespace cw::bench
