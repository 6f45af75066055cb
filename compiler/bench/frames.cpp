#include "compiler/bench/frames.h"

#include <algorithm>
#include <functional>
#include <numeric>

#include "runtime/machine/system/clock.h"

namespace cw::bench {
namespace {

using profiler::PictureRecord;

int64_t median_ns(const std::vector<Run>& timed, size_t picture) {
  std::vector<int64_t> times;
  for (const Run& run : timed) {
    if (picture < run.pictures.size()) times.push_back(run.pictures[picture].native_ns);
  }
  std::ranges::sort(times);
  return times.empty() ? 0 : times[times.size() / 2];
}

std::vector<Frame> group(const Run& counted, const std::vector<Run>& timed) {
  const std::vector<PictureRecord>& pictures = counted.pictures;
  size_t after_last_flip = pictures.size();
  while (after_last_flip > 0 && !pictures[after_last_flip - 1].was_flipped) {
    --after_last_flip;
  }
  std::vector<Frame> frames;
  Frame frame;
  for (size_t i = 0; i < pictures.size(); ++i) {
    frame.number = static_cast<int64_t>(i) + 1;
    frame.cycles += pictures[i].cycles;
    frame.system_cycles += pictures[i].system_cycles;
    frame.budget = pictures[i].budget;
    frame.native_ns += median_ns(timed, i);
    if (pictures[i].was_flipped) {
      frame.kind = frames.empty() ? Frame::Kind::kStartUp : Frame::Kind::kFlipped;
    } else if (i < after_last_flip) {
      continue;
    }
    // The pause menu shows pictures without running the cart.
    if (frame.cycles != 0) frames.push_back(frame);
    frame = {};
  }
  return frames;
}

template <typename Measure>
Spread spread_of(const std::vector<Frame>& frames, Measure measure) {
  std::vector<double> values(frames.size());
  std::ranges::transform(frames, values.begin(), std::mem_fn(measure));
  std::ranges::sort(values);
  const size_t rank = (values.size() * 99 + 99) / 100;
  const double mean =
      std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
  return {mean, values[rank - 1], values.back()};
}

void summarise(Frames& frames) {
  std::vector<Frame> typical = frames.all;
  std::erase_if(typical, [](const Frame& frame) { return frame.kind != Frame::Kind::kFlipped; });
  for (const Frame& frame : typical) {
    frames.over_budget += frame.cycles > frame.budget ? 1 : 0;
    frames.dropped += (frame.cycles - 1) / frame.budget;
  }
  if (typical.empty()) typical = frames.all;
  if (typical.empty()) return;
  frames.cpu_percent = spread_of(typical, &Frame::cpu_percent);
  frames.native_ns = spread_of(typical, &Frame::native_ns);
  frames.worst = std::ranges::max(typical, {}, &Frame::cpu_percent);
}

}  // namespace

// What an unflipped frame spends past its deadline is taken from the next one's budget.
double Frame::cpu_percent() const {
  if (budget == 0) return 0;
  const int64_t used = kind == Kind::kUnflipped ? std::min(cycles, budget) : cycles;
  return 100.0 * static_cast<double>(used) / static_cast<double>(budget);
}

double Frames::times_faster() const {
  constexpr double kNanosecondsPerCycle =
      1e9 / (machine::kCyclesPerTick * machine::kTicksPerSecond);
  return kNanosecondsPerCycle * static_cast<double>(cycles) /
         static_cast<double>(std::max<int64_t>(total_native_ns, 1));
}

Frames measure_frames(const Run& counted, const std::vector<Run>& timed) {
  Frames frames;
  frames.all = group(counted, timed);
  summarise(frames);
  for (const Frame& frame : frames.all) {
    frames.cycles += frame.cycles;
    frames.system_cycles += frame.system_cycles;
    frames.total_native_ns += frame.native_ns;
  }
  for (const PictureRecord& picture : timed.front().pictures) {
    frames.allocated_bytes += picture.allocated_bytes;
    frames.collections += picture.collections;
  }
  return frames;
}

}  // namespace cw::bench
