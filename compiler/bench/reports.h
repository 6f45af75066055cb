// The forms that a profile is written in. In each, the cart's text is only ever text.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler/bench/comparison.h"
#include "compiler/bench/profile.h"
#include "compiler/bench/rows.h"
#include "compiler/bench/snippet_costs.h"

namespace cw::bench {

struct Report {
  Profile profile;  // Of the second cart, if there are two.
  std::optional<Profile> baseline;
  std::optional<Comparison> comparison;
};

std::string terminal_report(const Report& report, const Screen& screen);
std::string terminal_report(const std::vector<SnippetCost>& snippets, const Screen& screen);

// docs/profiling.md describes it. Fields may be added; any other change is a new version.
std::string json_report(const Report& report);
std::string json_report(const std::vector<SnippetCost>& snippets);

std::string html_report(const Report& report);

// A line for each stack, with its cycles: "_draw (game.p8:9);spark (game.p8:2) 1200".
std::string folded_report(const Profile& profile);

}  // namespace cw::bench
