#include "compiler/bench/snippet_costs.h"

#include <algorithm>

#include "compiler/bench/frames.h"
#include "compiler/cart/error.h"

namespace cw::bench {
namespace {

// The two frames of one snippet in one round.
struct BatchPair {
  Totals empty;
  Totals full;
  int64_t passes = 0;

  double a_pass(int64_t Totals::* amount) const {
    return static_cast<double>(full.*amount - empty.*amount) / static_cast<double>(passes);
  }
};

[[noreturn]] void throw_unfinished() {
  throw cart::CartError("--snippet",
                        "the snippets did not run to their end. The cart's top level, its _init, "
                        "the set-up and each snippet must finish; a snippet may not flip. "
                        "For very slow code, give --ticks");
}

// By round, and then by snippet.
std::vector<BatchPair> read_batches(const SnippetJob& job, const Run& run) {
  std::vector<Frame> frames = measure_frames(run, {run}).all;
  const auto pins = [&](const Frame& frame) { return run.pictures[frame.number() - 1].pins; };
  const bool has_ended = !frames.empty() && frames.back().kind == Frame::Kind::kUnflipped;
  std::erase_if(frames, [](const Frame& frame) { return frame.kind == Frame::Kind::kUnflipped; });
  if (!has_ended) throw_unfinished();

  // The cart and the set-up may flip as they please, so the batches are read from the end.
  const auto take_frame = [&](size_t mark) {
    if (frames.empty() || pins(frames.back()).front() != mark) throw_unfinished();
    const Frame frame = frames.back();
    frames.pop_back();
    return frame;
  };
  const auto take_batch = [&](size_t number) {
    while (!frames.empty() && pins(frames.back()) == std::array<uint16_t, 2>{}) {
      frames.pop_back();
    }
    const Frame batch = take_frame(number);
    take_frame(kReadyMark);
    return batch;
  };
  std::vector<BatchPair> pairs(job.rounds * job.snippets.size());
  for (size_t i = pairs.size(); i-- > 0;) {
    const Frame full = take_batch(i % job.snippets.size() + 1);
    const Frame empty = take_batch(0);
    pairs[i] = {empty.spent, full.spent, int64_t{pins(full).back()} * kPassesInLoop};
  }
  return pairs;
}

}  // namespace

std::vector<SnippetCost> count_snippets(const SnippetJob& job, const Run& run) {
  const std::vector<BatchPair> pairs = read_batches(job, run);
  std::vector<SnippetCost> costs;
  costs.reserve(job.snippets.size());
  for (size_t i = 0; i < job.snippets.size(); ++i) {
    costs.push_back({job.snippets[i].code, job.snippets[i].tokens, pairs[i].passes,
                     pairs[i].a_pass(&Totals::cycles), pairs[i].a_pass(&Totals::system_cycles)});
  }
  return costs;
}

// The mean and not the median, since a collection belongs to the cost and comes only now and then.
// The first round warms the processor's caches.
void time_snippets(const SnippetJob& job, const std::vector<Run>& runs,
                   std::vector<SnippetCost>& costs) {
  std::vector<std::vector<double>> means(costs.size(), std::vector<double>(runs.size()));
  for (size_t run = 0; run < runs.size(); ++run) {
    const std::vector<BatchPair> pairs = read_batches(job, runs[run]);
    for (size_t i = costs.size(); i < pairs.size(); ++i) {
      means[i % costs.size()][run] += pairs[i].a_pass(&Totals::native_ns) / (job.rounds - 1);
    }
  }
  for (size_t i = 0; i < costs.size(); ++i) {
    const Estimate time = estimate_mean(means[i]);
    costs[i].native_ns = {std::max(time.mean, 0.0), time.margin};
  }
}

}  // namespace cw::bench
