#include "compiler/bench/profile.h"

#include <algorithm>
#include <map>
#include <utility>

#include "compiler/bench/wording.h"
#include "compiler/toolchain/profiling.h"

namespace cw::bench {
namespace {

Item item_at(const Outline& outline, uint32_t place, uint32_t id, const Cost& cost) {
  const Outline::Place& at = outline.places[place];
  return {id, outline.lines[at.line], outline.functions[at.function].name, cost};
}

void rank(std::vector<Item>& items) {
  std::erase_if(
      items, [](const Item& item) { return item.cost.total_cycles == 0 && item.cost.count == 0; });
  std::ranges::sort(items, {},
                    [](const Item& item) { return std::pair(-item.cost.cycles, item.id); });
}

std::vector<Item> list_functions(const Outline& outline, const Costs& costs) {
  std::vector<Item> items;
  items.reserve(outline.functions.size());
  for (uint32_t id = 0; id < outline.functions.size(); ++id) {
    items.push_back(item_at(outline, outline.functions[id].entry, id, costs.functions[id]));
  }
  return items;
}

// Clang names a loop by some line in it. That settles which only if the line is in just one
// innermost loop, and only those are vectorised.
std::vector<bool> find_vectorised_loops(const Outline& outline, const std::string& remarks) {
  std::vector<bool> has_inner(outline.loops.size());
  for (const Outline::Loop& loop : outline.loops) {
    if (loop.outer) has_inner[*loop.outer] = true;
  }
  std::map<uint32_t, std::optional<uint32_t>> loop_on_line;
  for (const Outline::Place& place : outline.places) {
    if (!place.loop || has_inner[*place.loop]) continue;
    std::optional<uint32_t>& only = loop_on_line.try_emplace(place.line, place.loop).first->second;
    if (only != place.loop) only.reset();
  }
  std::vector<bool> is_vectorised(outline.loops.size());
  for (const toolchain::SourceLine& start : toolchain::vectorised_loops(remarks)) {
    const std::optional<uint32_t> line = outline.find_line(start.file, start.line);
    if (line && loop_on_line[*line]) is_vectorised[*loop_on_line[*line]] = true;
  }
  return is_vectorised;
}

std::vector<Item> list_loops(const Outline& outline, const Costs& costs,
                             const std::vector<bool>& is_vectorised) {
  std::vector<Item> items;
  for (uint32_t id = 0; id < outline.loops.size(); ++id) {
    items.push_back(item_at(outline, outline.loops[id].head, id, costs.loops[id]));
    items.back().keyword = outline.loops[id].keyword;
    items.back().is_vectorised = is_vectorised[id];
  }
  return items;
}

std::vector<Item> list_lines(const Outline& outline, const Costs& costs, const Advice& advice) {
  // A line is named after the function that spends most on it.
  std::map<uint32_t, uint32_t> hottest_place;
  for (uint32_t id = 0; id < outline.places.size(); ++id) {
    uint32_t& hottest = hottest_place.try_emplace(outline.places[id].line, id).first->second;
    if (costs.places[id].cycles > costs.places[hottest].cycles) hottest = id;
  }
  std::vector<Item> items;
  for (const auto& [line, place] : hottest_place) {
    items.push_back(item_at(outline, place, line, costs.lines[line]));
    items.back().advice = advice[line];
  }
  return items;
}

class Gatherer {
 public:
  explicit Gatherer(const Evidence& evidence)
      : evidence_(evidence), outline_(evidence.outline), is_vectorised_(outline_.loops.size()) {}

  Profile gather() && {
    profile_.cart = outline_.lines[kMainLoop].file;
    profile_.outline = &outline_;
    profile_.counted = &evidence_.counted;
    profile_.warnings = evidence_.warnings;
    profile_.frames = measure_frames(evidence_.counted, evidence_.native.timed, evidence_.range);
    const Frames& frames = profile_.frames;

    warn_if_flips_stop();

    const Costs costs = count_costs(outline_, evidence_.counted, frames.whole());
    if (!evidence_.native.timed.empty()) take_native_evidence(costs);
    if (evidence_.device) {
      profile_.device = measure_device(outline_, costs, frames, *evidence_.device);
    }
    profile_.stacks = count_stacks(outline_, evidence_.counted, costs.counts);
    profile_.worst_frames = explain_worst_frames(outline_, evidence_.counted, frames);

    profile_.whole = break_down(frames.whole());
    profile_.steady = break_down(frames.steady());
    if (frames.has(Frame::Kind::kStartUp)) {
      profile_.start_up = break_down(frames.all.front().pictures);
    }
    return std::move(profile_);
  }

 private:
  // One unflipped frame is only the end of the run.
  void warn_if_flips_stop() {
    const Frames& frames = profile_.frames;
    const int64_t later = std::ranges::count(frames.all, Frame::Kind::kUnflipped, &Frame::kind);
    if (later < 2 || !frames.has(Frame::Kind::kFlipped)) return;
    profile_.warnings.push_back("The cart stops flipping after frame " +
                                std::to_string(frames.typical().back().number()) + ". The " +
                                counted(later, "later frame") + " count only in the tables.");
  }

  void take_native_evidence(const Costs& costs) {
    const NativeEvidence& native = evidence_.native;
    profile_.timed_runs = native.timed.size();
    profile_.samples_taken = native.samples.size();
    profile_.samples = locate_samples(outline_, costs, native.program_path, native.samples);
    is_vectorised_ = find_vectorised_loops(outline_, native.remarks);

    const Range range = profile_.frames.whole();
    profile_.builds_agree = evidence_.counted.cycles(range) == native.timed.front().cycles(range);
    if (!profile_.builds_agree) {
      profile_.warnings.emplace_back("The timed run took another course than the counted one.");
    }
  }

  Breakdown break_down(Range range) const {
    Costs costs = count_costs(outline_, evidence_.counted, range);
    Advice advice(outline_.lines.size());
    advise_on_cycles(outline_, costs, advice);
    for (const ir::Program& program : evidence_.optimised) {
      advise_on_native_code(outline_, program, advice);
    }

    Breakdown breakdown;
    breakdown.totals = profile_.frames.totals(range);
    breakdown.overheads = share_native_time(outline_, profile_.samples, range,
                                            static_cast<double>(breakdown.totals.native_ns), costs);
    breakdown.functions = list_functions(outline_, costs);
    breakdown.loops = list_loops(outline_, costs, is_vectorised_);
    breakdown.lines = list_lines(outline_, costs, advice);
    rank(breakdown.functions);
    rank(breakdown.loops);
    rank(breakdown.lines);
    return breakdown;
  }

  const Evidence& evidence_;
  const Outline& outline_;
  std::vector<bool> is_vectorised_;  // By loop.
  Profile profile_;
};

}  // namespace

Profile gather(const Evidence& evidence) { return Gatherer(evidence).gather(); }

}  // namespace cw::bench
