#include "compiler/bench/changes.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>
#include <utility>

namespace cw::bench {
namespace {

using ItemList = std::vector<Item> Breakdown::*;

std::vector<Change> pair_equals(const Profile& before, const Profile& after, ItemList list) {
  std::map<std::pair<std::string, std::string>, Change> paired;
  const auto side_of = [&](const Item& item, Change::Side Change::* which) -> Change::Side& {
    const std::string text = list == &Breakdown::lines ? item.line.code() : "";
    Change& change = paired.try_emplace({item.function, text}, Change{item.function}).first->second;
    if (!(change.*which).line) (change.*which).line = item.line;
    return change.*which;
  };
  for (const auto& [profile, which] :
       {std::pair(&before, &Change::before), std::pair(&after, &Change::after)}) {
    for (const Item& item : profile->steady.*list) {
      Change::Side& side = side_of(item, which);
      side.cycles += profile->steady.totals.a_frame(item.cost.cycles);
      side.native_ns += profile->steady.totals.a_frame(item.cost.native_ns);
    }
    for (const Item& item : profile->whole.*list) {
      side_of(item, which).run_cycles += item.cost.cycles;
    }
  }
  std::vector<Change> changes;
  changes.reserve(paired.size());
  for (auto& [key, change] : paired) {
    changes.push_back(std::move(change));
  }
  return changes;
}

// The share of the longer text that the two begin and end with.
double likeness(const std::string& first, const std::string& second) {
  const auto start = std::ranges::mismatch(first, second).in1 - first.begin();
  const auto end =
      std::mismatch(first.rbegin(), first.rend() - start, second.rbegin(), second.rend() - start)
          .first -
      first.rbegin();
  const size_t longer = std::max({first.size(), second.size(), size_t{1}});
  return static_cast<double>(start + end) / static_cast<double>(longer);
}

// Each line that is gone is left with no side, if it finds a new one to stand for.
void pair_edited_lines(std::vector<Change>& changes) {
  constexpr double kLeastLikeness = 0.4;
  for (Change& gone : changes) {
    if (gone.after.line || !gone.before.line) continue;
    Change* likest = nullptr;
    double best = kLeastLikeness;
    for (Change& added : changes) {
      if (added.before.line || !added.after.line || added.function != gone.function) continue;
      const double score = likeness(gone.before.line->code(), added.after.line->code());
      if (score <= best) continue;
      likest = &added;
      best = score;
    }
    if (likest != nullptr) likest->before = std::exchange(gone.before, {});
  }
}

void rank_changes(std::vector<Change>& changes) {
  std::ranges::sort(changes, {}, [](const Change& change) {
    return std::tuple(-std::abs(change.extra_cycles()),
                      -std::abs(change.after.run_cycles - change.before.run_cycles),
                      std::string_view(change.function));
  });
}

}  // namespace

bool Change::shows_in_frames() const { return std::llround(extra_cycles()) != 0; }

std::vector<Change> changed_functions(const Profile& before, const Profile& after) {
  std::vector<Change> changes = pair_equals(before, after, &Breakdown::functions);
  std::erase_if(changes, [](const Change& change) {
    return !change.shows_in_frames() && change.before.run_cycles == change.after.run_cycles;
  });
  rank_changes(changes);
  return changes;
}

std::vector<Change> changed_lines(const Profile& before, const Profile& after) {
  std::vector<Change> changes = pair_equals(before, after, &Breakdown::lines);
  pair_edited_lines(changes);
  std::erase_if(changes, [](const Change& change) { return !change.shows_in_frames(); });
  rank_changes(changes);
  return changes;
}

}  // namespace cw::bench
