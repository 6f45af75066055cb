#include "compiler/bench/profile.h"

#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <utility>

#include "compiler/cart/error.h"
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
void mark_vectorised(const Outline& outline, const std::string& remarks, std::vector<Item>& loops) {
  std::vector<bool> has_inner(loops.size());
  for (const Outline::Loop& loop : outline.loops) {
    if (loop.outer) has_inner[*loop.outer] = true;
  }
  std::map<uint32_t, std::optional<uint32_t>> loop_on_line;
  for (const Outline::Place& place : outline.places) {
    if (!place.loop || has_inner[*place.loop]) continue;
    std::optional<uint32_t>& only = loop_on_line.try_emplace(place.line, place.loop).first->second;
    if (only != place.loop) only.reset();
  }
  for (const toolchain::SourceLine& start : toolchain::vectorised_loops(remarks)) {
    const std::optional<uint32_t> line = outline.find_line(start.file, start.line);
    if (line && loop_on_line[*line]) loops[*loop_on_line[*line]].is_vectorised = true;
  }
}

std::vector<Item> list_loops(const Evidence& evidence, const Costs& costs) {
  const Outline& outline = evidence.outline;
  std::vector<Item> items;
  for (uint32_t id = 0; id < outline.loops.size(); ++id) {
    items.push_back(item_at(outline, outline.loops[id].head, id, costs.loops[id]));
    items.back().keyword = outline.loops[id].keyword;
  }
  mark_vectorised(outline, evidence.remarks, items);
  return items;
}

std::vector<Item> list_lines(const Evidence& evidence, const Costs& costs) {
  const Outline& outline = evidence.outline;
  Advice advice(outline.lines.size());
  advise_on_cycles(outline, costs, advice);
  for (const ir::Program& program : evidence.optimised) {
    advise_on_native_code(outline, program, advice);
  }
  // A line is named after the function that spends most on it.
  std::map<uint32_t, uint32_t> hottest_place;
  for (uint32_t id = 0; id < outline.places.size(); ++id) {
    uint32_t& hottest = hottest_place.try_emplace(outline.places[id].line, id).first->second;
    if (costs.places[id].cycles > costs.places[hottest].cycles) hottest = id;
  }
  std::vector<Item> items;
  for (const auto& [line, place] : hottest_place) {
    items.push_back(item_at(outline, place, line, costs.lines[line]));
    items.back().advice = std::move(advice[line]);
  }
  return items;
}

}  // namespace

std::string Item::where() const {
  return line.number == 0 ? "built in" : line.file + ":" + std::to_string(line.number);
}

Profile gather(const Evidence& evidence) {
  const Outline& outline = evidence.outline;
  Profile profile;
  profile.cart = outline.lines[kMainLoop].file;
  profile.frames = measure_frames(evidence.counted, evidence.timed);
  profile.timed_runs = evidence.timed.size();
  profile.samples = evidence.samples.size();
  profile.builds_agree = evidence.counted.cycles() == evidence.timed.front().cycles();

  Costs costs = count_costs(outline, evidence.counted);
  profile.overheads = share_native_time(outline, evidence.program_path, evidence.samples,
                                        static_cast<double>(profile.frames.total_native_ns), costs);
  profile.functions = list_functions(outline, costs);
  profile.loops = list_loops(evidence, costs);
  profile.lines = list_lines(evidence, costs);

  profile.stacks = count_stacks(outline, evidence.counted);
  for (const Item& function : profile.functions) {
    const std::string where = function.id == kMainLoop ? "" : " (" + function.where() + ")";
    profile.stack_names.push_back(function.function + where);
  }
  profile.source = outline.lines;

  rank(profile.functions);
  rank(profile.loops);
  rank(profile.lines);
  return profile;
}

Filter::Filter(std::string pattern) : pattern_(std::move(pattern)) {
  const RE2 expression(pattern_, RE2::Quiet);
  if (!expression.ok()) throw cart::CallError("bad --filter: " + expression.error());
}

void Filter::narrow(Profile& profile) const {
  const RE2 expression(pattern_);
  const auto fails = [&](const Item& item) {
    return !RE2::PartialMatch(item.function, expression) &&
           !RE2::PartialMatch(item.where(), expression);
  };
  std::erase_if(profile.functions, fails);
  std::erase_if(profile.loops, fails);
  std::erase_if(profile.lines, fails);

  std::vector<bool> matches(profile.stack_names.size());
  for (const Item& function : profile.functions) {
    matches[function.id] = true;
  }
  std::vector<bool> is_kept;
  for (Stack& stack : profile.stacks) {
    is_kept.push_back(matches[stack.function] ||
                      (stack.caller != Stack::kNone && is_kept[stack.caller]));
    if (!is_kept.back()) stack.cycles = stack.system_cycles = 0;
  }
}

}  // namespace cw::bench
