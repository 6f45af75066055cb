#include <algorithm>
#include <map>

#include "compiler/bench/advice.h"
#include "compiler/bench/global_uses.h"
#include "compiler/bench/invariants.h"
#include "compiler/bench/wording.h"

namespace cw::bench {
namespace {

using lua::Probe;

void add_once(std::vector<std::string>& names, const std::vector<std::string>& more) {
  for (const std::string& name : more) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
}

// Advises on the places of one line that share a loop, or a function outside its loops.
class Adviser {
 public:
  Adviser(const Outline& outline, const Costs& costs) : outline_(outline), costs_(costs) {
    for (uint32_t id = 0; id < outline.places.size(); ++id) {
      if (costs.places[id].total_cycles == costs.places[id].cycles) continue;
      ran_lua_.insert(outline.places[id].part_of.value_or(id));
    }
  }

  std::vector<Remark> advise(std::vector<uint32_t> places) {
    const auto cycles = [this](uint32_t place) { return costs_.places[place].cycles; };
    const Outline::Place& hottest = outline_.places[std::ranges::max(places, {}, cycles)];
    std::erase_if(places, [&](uint32_t id) {
      const Outline::Place& place = outline_.places[id];
      return place.loop != hottest.loop || place.function != hottest.function;
    });
    places_ = std::move(places);
    remarks_.clear();
    if (!hottest.loop) {
      note_allocations(costs_.functions[hottest.function].count, "a call");
      return remarks_;
    }
    const int64_t passes = costs_.loops[*hottest.loop].count;
    // Nothing is gained by doing before a loop what it does only once.
    if (passes >=
        2 * std::max<int64_t>(costs_.places[outline_.loops[*hottest.loop].head].count, 1)) {
      note_invariants(*hottest.loop);
      note_globals(*outline_.functions[hottest.function].chunk, *hottest.loop);
    }
    note_allocations(passes, "a pass");
    return remarks_;
  }

 private:
  void note_invariants(uint32_t loop) {
    const Invariants& invariants =
        invariants_.try_emplace(loop, outline_, loop, costs_.callees[loop]).first->second;
    std::vector<std::string> calls;
    for (const uint32_t id : places_) {
      // An operator there may be a metamethod.
      if (ran_lua_.contains(id)) continue;
      add_once(calls, invariants.calls_at(outline_.places[id]));
    }
    if (calls.empty()) return;
    const bool is_one = calls.size() == 1;
    remarks_.push_back({"invariant", quoted_list(calls) + (is_one ? " is" : " are") +
                                         " the same on every pass: move " +
                                         (is_one ? "it" : "them") + " out of the loop"});
  }

  void note_globals(const syntax::Chunk& chunk, uint32_t loop) {
    const int64_t passes = costs_.loops[loop].count;
    std::vector<std::string> names;
    int64_t saved = 0;
    bool is_exact = true;
    for (const uint32_t id : places_) {
      const GlobalUses uses = find_global_uses(chunk, outline_.places[id]);
      add_once(names, uses.names);
      // A `while` is one statement, whose condition runs for each pass.
      const bool is_head = id == outline_.loops[loop].head;
      saved += uses.cycles_saved * (is_head ? passes : costs_.places[id].count);
      is_exact = is_exact && uses.is_exact;
    }
    if (saved < passes) return;
    const char* claim =
        names.size() == 1 ? " is a global: a local saves " : " are globals: locals save ";
    remarks_.push_back({"global", quoted_list(names) + claim + (is_exact ? "" : "at least ") +
                                      average(saved, passes, "cycle") + " a pass"});
  }

  void note_allocations(int64_t times, const std::string& each_time) {
    constexpr std::pair<Probe, const char*> kObjects[] = {{Probe::kNewTable, "table"},
                                                          {Probe::kNewClosure, "closure"},
                                                          {Probe::kNewString, "string"}};
    std::vector<std::string> amounts;
    for (const auto& [probe, noun] : kObjects) {
      int64_t made = 0;
      for (const uint32_t id : places_) {
        made += costs_.counts.fired(id, probe);
      }
      if (times > 1 && 2 * made >= times) amounts.push_back(average(made, times, noun));
    }
    if (amounts.empty()) return;
    remarks_.push_back({"allocation", "allocates " + plain_list(amounts) + " " + each_time});
  }

  const Outline& outline_;
  const Costs& costs_;
  std::set<uint32_t> ran_lua_;  // The statements and conditions that did, on any of their lines.
  std::map<uint32_t, Invariants> invariants_;
  std::vector<uint32_t> places_;
  std::vector<Remark> remarks_;
};

}  // namespace

void advise_on_cycles(const Outline& outline, const Costs& costs, Advice& advice) {
  std::map<uint32_t, std::vector<uint32_t>> places_by_line;
  for (uint32_t id = kMainLoop + 1; id < outline.places.size(); ++id) {
    if (costs.places[id].count > 0) places_by_line[outline.places[id].line].push_back(id);
  }
  Adviser adviser(outline, costs);
  for (const auto& [line, places] : places_by_line) {
    std::ranges::move(adviser.advise(places), std::back_inserter(advice[line]));
  }
}

}  // namespace cw::bench
