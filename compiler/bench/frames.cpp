#include "compiler/bench/frames.h"

#include <algorithm>

#include "runtime/machine/system/clock.h"

namespace cw::bench {
namespace {

using profiler::PictureRecord;

constexpr double kCyclesPerSecond = machine::kCyclesPerTick * machine::kTicksPerSecond;

void add(Totals& totals, const Totals& more) {
  totals.frames += more.frames;
  totals.cycles += more.cycles;
  totals.system_cycles += more.system_cycles;
  totals.native_ns += more.native_ns;
  totals.allocated_bytes += more.allocated_bytes;
  totals.collections += more.collections;
}

// Memory is the optimised build's, since that makes fewer objects.
Totals spent_on_picture(size_t index, const Run& counted, const std::vector<Run>& timed) {
  Totals spent = {.cycles = counted.pictures[index].cycles,
                  .system_cycles = counted.pictures[index].system_cycles};
  std::vector<int64_t> times;
  for (const Run& run : timed) {
    if (index >= run.pictures.size()) continue;
    times.push_back(run.pictures[index].native_ns);
    spent.allocated_bytes = run.pictures[index].allocated_bytes;
    spent.collections = run.pictures[index].collections;
  }
  std::ranges::sort(times);
  if (!times.empty()) spent.native_ns = times[times.size() / 2];
  return spent;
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
    frame.pictures.last = static_cast<int64_t>(i) + 1;
    if (frame.spent.cycles == 0) frame.pictures.first = frame.pictures.last;
    frame.budget = pictures[i].budget;
    add(frame.spent, spent_on_picture(i, counted, timed));
    if (pictures[i].was_flipped) {
      frame.kind = frames.empty() ? Frame::Kind::kStartUp : Frame::Kind::kFlipped;
    } else if (i < after_last_flip) {
      continue;
    }
    // The pause menu shows pictures without running the cart.
    if (frame.spent.cycles != 0) frames.push_back(frame);
    frame = {};
  }
  return frames;
}

void summarise(Frames& frames) {
  const std::vector<Frame> typical = frames.typical();
  if (typical.empty()) return;
  std::vector<double> loads;
  std::vector<double> times;
  for (const Frame& frame : typical) {
    loads.push_back(frame.cpu_percent());
    times.push_back(static_cast<double>(frame.spent.native_ns));
    if (frame.kind != Frame::Kind::kFlipped) continue;
    frames.over_budget += frame.spent.cycles > frame.budget ? 1 : 0;
    frames.dropped += (frame.spent.cycles - 1) / frame.budget;
  }
  frames.cpu_percent = spread_of(loads);
  frames.native_ns = spread_of(times);
  frames.worst = std::ranges::max(typical, {}, &Frame::cpu_percent);
}

}  // namespace

double Totals::times_faster() const {
  if (native_ns == 0) return 0;
  return 1e9 * static_cast<double>(cycles) / kCyclesPerSecond / static_cast<double>(native_ns);
}

// What an unflipped frame spends past its deadline is taken from the next one's budget.
double Frame::cpu_percent() const {
  if (budget == 0) return 0;
  const int64_t used = kind == Kind::kUnflipped ? std::min(spent.cycles, budget) : spent.cycles;
  return 100.0 * static_cast<double>(used) / static_cast<double>(budget);
}

double Frame::seconds() const { return static_cast<double>(budget) / kCyclesPerSecond; }

bool Frames::has(Frame::Kind kind) const {
  return std::ranges::find(all, kind, &Frame::kind) != all.end();
}

std::vector<Frame> Frames::typical() const {
  std::vector<Frame> flipped = all;
  std::erase_if(flipped, [](const Frame& frame) { return frame.kind != Frame::Kind::kFlipped; });
  return flipped.empty() ? all : flipped;
}

Range Frames::whole() const {
  if (all.empty()) return {};
  return {all.front().pictures.first, all.back().pictures.last};
}

Range Frames::steady() const {
  if (!has(Frame::Kind::kStartUp) || !has(Frame::Kind::kFlipped)) return whole();
  return {all[1].pictures.first, all.back().pictures.last};
}

Totals Frames::totals(Range range) const {
  Totals sum;
  for (const Frame& frame : all) {
    if (range.overlaps(frame.pictures)) add(sum, frame.spent);
  }
  return sum;
}

Frames measure_frames(const Run& counted, const std::vector<Run>& timed, Range range) {
  Frames frames;
  frames.all = group(counted, timed);
  frames.cart_flips = frames.has(Frame::Kind::kStartUp);
  std::erase_if(frames.all, [&](const Frame& frame) { return !range.overlaps(frame.pictures); });
  summarise(frames);
  return frames;
}

}  // namespace cw::bench
