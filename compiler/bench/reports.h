// The forms that a profile is written in. In each, the cart's text is only ever text.
#pragma once

#include <optional>
#include <string>

#include "compiler/bench/comparison.h"
#include "compiler/bench/profile.h"

namespace cw::bench {

struct Report {
  Profile profile;  // Of the second cart, if there are two.
  std::optional<Profile> baseline;
  std::optional<Comparison> comparison;
};

struct Screen {
  size_t columns = 100;
  size_t rows = 40;
  bool has_colour = false;
};

std::string terminal_report(const Report& report, const Screen& screen);

// docs/profiling.md describes it. Fields may be added; any other change is a new version.
std::string json_report(const Report& report);

std::string html_report(const Report& report, const std::string& worst_frame_png);

// A line for each stack, with its cycles: "_draw (game.p8:9);spark (game.p8:2) 1200".
std::string folded_report(const Profile& profile);

}  // namespace cw::bench
