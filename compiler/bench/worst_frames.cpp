#include "compiler/bench/worst_frames.h"

#include <algorithm>
#include <functional>

#include "compiler/bench/costs.h"

namespace cw::bench {
namespace {

using profiler::SpanRecord;

constexpr size_t kMostFramesLookedAt = 32;
constexpr size_t kMostFramesNamed = 5;
constexpr size_t kMostCauses = 5;
// A smaller share of a usual frame is no stutter, and of a stutter no cause.
constexpr double kLeastShare = 0.1;
constexpr double kLeastShareOfBudget = 0.01;

double mean_cycles(const SpanRecord& span) {
  return static_cast<double>(span.cycles) / static_cast<double>(span.frames);
}

std::vector<bool> find_usual_spans(const std::vector<SpanRecord>& spans, Range typical) {
  std::vector<size_t> by_cost;
  int64_t frames = 0;
  for (size_t id = 0; id < spans.size(); ++id) {
    if (!typical.overlaps(spans[id].pictures)) continue;
    by_cost.push_back(id);
    frames += spans[id].frames;
  }
  std::ranges::sort(by_cost, {}, [&](size_t id) { return std::pair(mean_cycles(spans[id]), id); });

  // Of two or three frames, the middle leaves out the worst.
  const Range middle = {frames / 4, std::max<int64_t>(3 * frames / 4 - 1, 0)};
  std::vector<bool> is_usual(spans.size());
  int64_t rank = 0;
  for (const size_t id : by_cost) {
    is_usual[id] = middle.overlaps({rank, rank + spans[id].frames - 1});
    rank += spans[id].frames;
  }
  return is_usual;
}

size_t index_of_largest(const std::vector<double>& values) {
  return std::ranges::max_element(values) - values.begin();
}

class Explainer {
 public:
  Explainer(const Outline& outline, const Run& counted, const std::vector<bool>& is_usual)
      : outline_(outline),
        counted_(counted),
        usual_(add_up(outline, counted, [&](size_t span) { return is_usual[span]; })),
        usual_stacks_(count_stacks(outline, counted, usual_)) {}

  double usual_cycles() const {
    int64_t cycles = 0;
    for (const Stack& stack : usual_stacks_) {
      cycles += stack.cycles;
    }
    return in_usual_frame(cycles);
  }

  WorstFrame explain(const Frame& frame) const {
    const Counts counts = add_up(outline_, counted_, frame.pictures);
    const double extra = static_cast<double>(frame.spent.cycles) - usual_cycles();
    return {frame, extra, chain_holding(extra / 2, counts),
            causes_over(extra * kLeastShare, counts)};
  }

 private:
  double in_usual_frame(int64_t cycles) const {
    return static_cast<double>(cycles) / static_cast<double>(std::max<int64_t>(usual_.frames, 1));
  }

  std::vector<std::string> chain_holding(double least, const Counts& counts) const {
    const std::vector<Stack> stacks = count_stacks(outline_, counted_, counts);
    std::vector<double> extra(stacks.size());  // With callees.
    for (size_t id = stacks.size(); id-- > 0;) {
      extra[id] +=
          static_cast<double>(stacks[id].cycles) - in_usual_frame(usual_stacks_[id].cycles);
      if (stacks[id].caller != Stack::kNone) extra[stacks[id].caller] += extra[id];
    }
    // A stack comes after its caller, so one pass follows the chain down.
    std::vector<std::string> chain;
    uint32_t caller = Stack::kNone;
    for (uint32_t id = 0; id < stacks.size(); ++id) {
      if (stacks[id].caller != caller || extra[id] <= least) continue;
      caller = id;
      const uint32_t function = stacks[id].function;
      if (function != kMainLoop) chain.push_back(outline_.functions[function].name);
    }
    return chain;
  }

  // The largest is listed in any case.
  std::vector<WorstFrame::Cause> causes_over(double least, const Counts& counts) const {
    std::vector<double> by_place(outline_.places.size());
    std::vector<double> by_function(outline_.functions.size());
    for (size_t node = 0; node < counted_.nodes.size(); ++node) {
      const uint32_t place = counted_.nodes[node].place;
      const double extra =
          static_cast<double>(counts.cycles(node)) - in_usual_frame(usual_.cycles(node));
      by_place[place] += extra;
      by_function[outline_.places[place].function] += extra;
    }
    std::vector<WorstFrame::Cause> causes;
    while (causes.size() < kMostCauses) {
      const size_t function = index_of_largest(by_function);
      if (!causes.empty() && by_function[function] < least) break;
      causes.push_back({outline_.functions[function].name, fastest_growing_line(function, by_place),
                        std::exchange(by_function[function], 0)});
    }
    return causes;
  }

  Outline::Line fastest_growing_line(size_t function, const std::vector<double>& by_place) const {
    std::vector<double> by_line(outline_.lines.size());
    for (size_t id = 0; id < outline_.places.size(); ++id) {
      const Outline::Place& place = outline_.places[id];
      if (place.function == function) by_line[place.line] += by_place[id];
    }
    return outline_.lines[index_of_largest(by_line)];
  }

  const Outline& outline_;
  const Run& counted_;
  Counts usual_;
  std::vector<Stack> usual_stacks_;
};

bool is_kept_alone(const Frame& frame, const Run& counted) {
  const auto span = std::ranges::lower_bound(
      counted.spans, frame.number(), {}, [](const SpanRecord& each) { return each.pictures.last; });
  return span != counted.spans.end() && span->frames == 1;
}

bool are_alike(const WorstFrame& first, const WorstFrame& second) {
  return first.calls == second.calls &&
         first.causes.front().function == second.causes.front().function;
}

}  // namespace

WorstFrames explain_worst_frames(const Outline& outline, const Run& counted, const Frames& frames) {
  WorstFrames worst;
  const std::vector<Frame> typical = frames.typical();
  if (typical.empty()) return worst;
  worst.is_usual =
      find_usual_spans(counted.spans, {typical.front().pictures.first, typical.back().number()});
  const Explainer explainer(outline, counted, worst.is_usual);
  worst.usual_cycles = explainer.usual_cycles();

  std::vector<Frame> candidates = typical;
  std::erase_if(candidates, [&](const Frame& frame) {
    const double least = std::max(kLeastShare * worst.usual_cycles,
                                  kLeastShareOfBudget * static_cast<double>(frame.budget));
    return frame.kind != Frame::Kind::kFlipped ||
           static_cast<double>(frame.spent.cycles) < worst.usual_cycles + least;
  });
  std::ranges::sort(candidates, {}, [](const Frame& frame) {
    return std::pair(-frame.cpu_percent(), frame.number());
  });
  candidates.resize(std::min(candidates.size(), kMostFramesLookedAt));

  for (const Frame& frame : candidates) {
    if (worst.frames.size() == kMostFramesNamed) break;
    if (!is_kept_alone(frame, counted)) continue;
    const WorstFrame explained = explainer.explain(frame);
    if (std::ranges::none_of(worst.frames, std::bind_front(are_alike, explained))) {
      worst.frames.push_back(explained);
    }
  }
  return worst;
}

}  // namespace cw::bench
