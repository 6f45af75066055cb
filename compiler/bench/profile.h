// All that is known of one cart's run, from which every report is written.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "compiler/bench/advice.h"
#include "compiler/bench/costs.h"
#include "compiler/bench/device.h"
#include "compiler/bench/frames.h"
#include "compiler/bench/native_time.h"
#include "compiler/bench/outline.h"
#include "compiler/bench/worst_frames.h"

namespace cw::bench {

// A function, a loop or a line.
struct Item {
  uint32_t id = 0;  // In the outline's list of its kind, and in the costs'.
  Outline::Line line;
  std::string function;
  Cost cost;
  std::vector<Remark> advice = {};  // For a line.
  std::string_view keyword = {};    // For a loop, as the next is.
  bool is_vectorised = false;
};

// Where the cycles and the time of some frames went.
struct Breakdown {
  Totals totals;
  Overheads overheads;
  // Those that ran, hottest first.
  std::vector<Item> functions;
  std::vector<Item> loops;
  std::vector<Item> lines;
};

// It covers only the frames within the range, and points into its evidence.
struct Profile {
  std::string cart;
  const Outline* outline = nullptr;
  const Run* counted = nullptr;

  Frames frames;
  Breakdown whole;
  Breakdown steady;  // As Frames::steady().
  std::optional<Breakdown> start_up;
  WorstFrames worst_frames;
  std::vector<Stack> stacks;  // Of the whole.
  std::optional<Device> device;
  std::vector<std::string> warnings;

  size_t timed_runs = 0;
  size_t samples_taken = 0;
  std::vector<Sample> samples;
  // False if the counting and the optimised build spent different cycles, as weak tables can cause.
  bool builds_agree = true;

  bool is_timed() const { return timed_runs != 0; }
};

// From the optimised build for this machine.
struct NativeEvidence {
  std::string program_path;
  std::string remarks;
  std::vector<Run> timed;
  std::vector<profiler::SampleRecord> samples;
};

// What was built and recorded for one cart. Only the counted run is always there.
struct Evidence {
  Outline outline;
  Range range;
  Run counted = {};
  std::vector<ir::Program> optimised = {};
  NativeEvidence native = {};
  std::optional<DeviceEvidence> device = {};
  std::vector<std::string> warnings = {};
};

Profile gather(const Evidence& evidence);

}  // namespace cw::bench
