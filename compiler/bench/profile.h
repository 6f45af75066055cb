// All that is known of one cart's run, from which every report is written.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "compiler/bench/advice.h"
#include "compiler/bench/costs.h"
#include "compiler/bench/frames.h"
#include "compiler/bench/native_time.h"
#include "compiler/bench/outline.h"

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

  // "game.p8:12"
  std::string where() const;
};

struct Profile {
  std::string cart;
  Frames frames;
  Overheads overheads;
  size_t timed_runs = 0;
  size_t samples = 0;
  // False if the counting and the optimised build spent different cycles, as weak tables can cause.
  bool builds_agree = true;

  // Those that ran, hottest first.
  std::vector<Item> functions;
  std::vector<Item> loops;
  std::vector<Item> lines;

  std::vector<Stack> stacks;
  std::vector<std::string> stack_names;  // By function: "move (game.p8:40)".
  std::vector<Outline::Line> source;
};

// What was built and recorded for one cart.
struct Evidence {
  const Outline& outline;
  const std::vector<ir::Program>& optimised;
  const std::string& program_path;
  const std::string& remarks;
  const Run& counted;
  const std::vector<Run>& timed;
  const std::vector<profiler::SampleRecord>& samples;
};

Profile gather(const Evidence& evidence);

// Keeps the items whose function or "file:line" it matches, and the stacks through such functions.
class Filter {
 public:
  // Throws cart::CallError for a bad pattern. An empty one keeps everything.
  explicit Filter(std::string pattern);

  void narrow(Profile& profile) const;

 private:
  std::string pattern_;
};

}  // namespace cw::bench
