// One cart, from its source to its profile.
//
// A counting build, played once, gives exact cycles. The optimised build has no counters. For this
// machine it is played several times to be timed and several more to be sampled, and as firmware it
// is played once. Only the optimised build needs LLVM to be read.
#pragma once

#include <cstdint>
#include <deque>
#include <future>
#include <optional>

#include "compiler/bench/profile.h"
#include "compiler/cli/bench.h"

namespace cw::cli {

// Short runs are repeated until they add up to this, for each of timing and sampling.
inline constexpr int64_t kEnoughNs = 500'000'000;
inline constexpr size_t kFewestTimedRuns = 5;
inline constexpr size_t kMostRuns = 30;

// Its steps are taken in the order that they stand in.
class Subject {
 public:
  Subject(const CompileOptions& options, const BenchOptions& bench);

  // The cart then plays while other things are compiled. The recordings that the user asked for and
  // the page's pictures are made of the cart that `is_reported`.
  void start_counting(bool is_reported);
  void build_optimised();
  void finish_counting();

  // Returns the time that the run took.
  int64_t time();
  void sample();
  void play_firmware();

  const bench::Evidence& evidence() const { return evidence_; }

 private:
  ir::Program optimised_ir(const Member& member);
  // They stop at the range's end, since nothing is wanted of the later frames.
  toolchain::Arguments replay_options() const;

  CompileOptions options_;
  const BenchOptions& bench_;
  std::deque<Member> members_;
  bench::Evidence evidence_;
  bench::Frames frames_;  // Those counted.
  Translation counting_source_;
  std::optional<bench::Executable> counting_program_;
  std::optional<bench::Executable> optimised_program_;
  std::future<bench::Run> counting_run_;
};

}  // namespace cw::cli
