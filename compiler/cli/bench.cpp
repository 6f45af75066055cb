#include "compiler/cli/bench.h"

#include <algorithm>
#include <cstdio>

#include "compiler/bench/filter.h"
#include "compiler/bench/reports.h"
#include "compiler/cart/error.h"
#include "compiler/cli/bench_snippets.h"
#include "compiler/cli/bench_subject.h"
#include "compiler/cli/progress.h"

namespace cw::cli {
namespace {

// In the order A B B A A B, so that neither always runs on what the other left in the caches.
void time_in_turns(std::deque<Subject>& subjects) {
  int64_t spent = 0;
  const int64_t enough = kEnoughNs * std::ssize(subjects);
  for (size_t round = 0; round < kFewestTimedRuns || (round < kMostRuns && spent < enough);
       ++round) {
    for (size_t turn = 0; turn < subjects.size(); ++turn) {
      spent += subjects[(round + turn) % subjects.size()].time();
    }
  }
}

void collect_evidence(std::deque<Subject>& subjects, const BenchOptions& options) {
  Progress progress(options.cycles_only ? 2 * subjects.size() : 4 * subjects.size() + 1);
  for (Subject& subject : subjects) {
    progress.step("compiling with counters");
    subject.start_counting(/*is_reported=*/&subject == &subjects.back());
    if (!options.cycles_only) {
      progress.step("compiling");
      subject.build_optimised();
    }
    progress.step("counting cycles");
    subject.finish_counting();
  }
  if (options.cycles_only) return;

  if (options.is_for_firmware()) {
    for (Subject& subject : subjects) {
      progress.step("playing under QEMU");
      subject.play_firmware();
    }
    return;
  }
  progress.step("timing");
  time_in_turns(subjects);
  for (Subject& subject : subjects) {
    progress.step("sampling");
    subject.sample();
  }
}

bench::Report make_report(const std::deque<Subject>& subjects, const bench::Filter& filter) {
  const bench::Evidence& before = subjects.front().evidence();
  const bench::Evidence& after = subjects.back().evidence();
  bench::Report report;
  report.profile = bench::gather(after);
  filter.narrow(report.profile);
  if (subjects.size() == 1) return report;
  report.baseline = bench::gather(before);
  filter.narrow(*report.baseline);
  report.comparison =
      bench::compare({*report.baseline, before.native.timed}, {report.profile, after.native.timed});
  return report;
}

bench::Screen screen() {
  constexpr size_t kFewestColumns = 80;
  constexpr size_t kFewestRows = 24;
  constexpr size_t kMostRows = 60;
  const std::optional<toolchain::TerminalSize> size = toolchain::terminal_of(stdout);
  if (!size) return {};
  return {std::max(size->columns, kFewestColumns), std::clamp(size->rows, kFewestRows, kMostRows),
          /*has_colour=*/std::getenv("NO_COLOR") == nullptr};
}

template <typename Findings>
void write_text_and_json(const Findings& findings, const BenchOptions& options) {
  if (options.json != "-" && options.html != "-" && options.folded != "-") {
    toolchain::replace_file("-", bench::terminal_report(findings, screen()));
  }
  if (!options.json.empty()) toolchain::replace_file(options.json, bench::json_report(findings));
}

ExitCode judge(const bench::Profile& profile, std::optional<double> max_cpu) {
  const bench::Frame& worst = profile.frames.worst;
  if (!max_cpu || worst.cpu_percent() <= *max_cpu) return kSuccess;
  std::fprintf(stderr, "%s: error: frame %s takes %.1f%% of the console's CPU, over --max-cpu %g\n",
               profile.cart.c_str(), std::to_string(worst.number()).c_str(), worst.cpu_percent(),
               *max_cpu);
  return kCartFault;
}

ExitCode profile_carts(CompileOptions compile_options, const BenchOptions& options) {
  const bench::Filter filter(options.filter);
  std::deque<Subject> subjects;
  subjects.emplace_back(compile_options, options);
  if (!options.other_cart.empty()) {
    compile_options.cart = options.other_cart;
    subjects.emplace_back(compile_options, options);
  }
  collect_evidence(subjects, options);

  const bench::Report report = make_report(subjects, filter);
  write_text_and_json(report, options);
  if (!options.folded.empty()) {
    toolchain::replace_file(options.folded, bench::folded_report(report.profile));
  }
  if (!options.html.empty()) toolchain::replace_file(options.html, bench::html_report(report));
  return judge(report.profile, options.max_cpu);
}

}  // namespace

ExitCode benchmark(const CompileOptions& compile_options, const BenchOptions& options) {
  if (!toolchain::kHasLlvm && !options.cycles_only) {
    throw cart::CallError(
        "this Cartwright was built without LLVM, and can only count the console's cycles: add "
        "--cycles-only");
  }
  try {
    if (options.snippets.empty()) return profile_carts(compile_options, options);
    write_text_and_json(measure_snippets(compile_options, options), options);
    return kSuccess;
  } catch (const bench::PlayerFailed& failure) {
    return failure.exit_code == kCartFault ? kCartFault : kCallFault;
  }
}

}  // namespace cw::cli
