// Each cart is built twice. A counting build, played once, gives exact cycles. The optimised build
// has no counters, and is played several times to be timed and several more to be sampled.
#include "compiler/cli/bench.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <future>

#include "compiler/bench/reports.h"
#include "compiler/cli/companions.h"
#include "compiler/emit/cart_code.h"
#include "compiler/ir/lower.h"
#include "compiler/toolchain/profiling.h"
#include "compiler/toolchain/recipe.h"

namespace cw::cli {
namespace {

using toolchain::Arguments;
using toolchain::operator+;  // NOLINT(misc-unused-using-decls)

constexpr int64_t kDefaultFrames = 600;
// Short runs are repeated until they add up to this, for each of timing and sampling.
constexpr int64_t kEnoughNs = 500'000'000;
constexpr size_t kFewestTimedRuns = 5;
constexpr size_t kMostRuns = 30;
constexpr int64_t kShortestSampleIntervalNs = 80'000;
// Each run is sampled at a rate of its own, or all would be caught at the same few moments.
constexpr int64_t kSampleIntervalStepNs = 2'003;
constexpr int64_t kMostSamplesInARun = 20'000;

class ProgressBar {
 public:
  explicit ProgressBar(size_t steps) : steps_(steps) {}
  ~ProgressBar() {
    if (is_terminal_) std::fputs("\033[K", stderr);
  }

  // The cursor stays at the start, so that what the cart prints goes over the bar.
  void step(const char* doing) {
    constexpr size_t kWidth = 24;
    std::string bar(kWidth * done_++ / steps_, '#');
    bar.resize(kWidth, '-');
    if (is_terminal_) std::fprintf(stderr, "\033[K[%s] %s\r", bar.c_str(), doing);
  }

 private:
  size_t steps_;
  size_t done_ = 0;
  bool is_terminal_ = isatty(STDERR_FILENO) != 0;
};

// One cart, from its source to its profile.
class Subject {
 public:
  static constexpr size_t kSteps = 4;

  Subject(const CompileOptions& options, const BenchOptions& bench)
      : options_(options),
        members_(gather_carts(options.cart, options.companions, options.search).members),
        outline_(members_.front().cart.source.files().front()),
        play_options_(bench.play_arguments) {
    counting_ = translate(members_, options, [&](const Member& member, const std::string& name) {
      return emit::cart_code(outline_.add(*member.chunk, member.cart.source), {.name_space = name});
    });
    if (bench.ticks) limits_ = {"--ticks", std::to_string(*bench.ticks)};
    if (bench.frames || !bench.ticks) {
      limits_ =
          limits_ + Arguments{"--frames", std::to_string(bench.frames.value_or(kDefaultFrames))};
    }
  }

  // The recordings that the user asked for are made in the counting run.
  void count_and_build(const Arguments& recordings, ProgressBar& progress) {
    progress.step("compiling with counters");
    const bench::Executable program(
        toolchain::build_profiled({counting_.source, counting_.title, /*optimise=*/false}).bytes);
    progress.step("compiling");
    std::future<bench::Run> counting = std::async(std::launch::async, [&] {
      return program.play_aloud(play_options_ + limits_ + recordings);
    });
    build();
    progress.step("counting cycles");
    counted_ = counting.get();
  }

  // Returns the time that the run took.
  int64_t time() {
    return timed_.emplace_back(program_->play(play_options_ + limits_)).native_ns();
  }

  bench::Profile profile(ProgressBar& progress) const {
    progress.step("sampling");
    const int64_t run_ns = timed_.front().native_ns();
    const int64_t interval = std::max(kShortestSampleIntervalNs, run_ns / kMostSamplesInARun);
    std::vector<profiler::SampleRecord> samples;
    for (int64_t runs = 0; runs < int64_t{kMostRuns} && runs * run_ns < kEnoughNs; ++runs) {
      const bench::Run run =
          program_->play(play_options_ + limits_, interval + runs * kSampleIntervalStepNs);
      samples.insert(samples.end(), run.samples.begin(), run.samples.end());
    }
    return bench::gather(
        {outline_, programs_, program_->path(), remarks_, counted_, timed_, samples});
  }

  std::string picture(int64_t number) const {
    return program_->screenshot(play_options_ + Arguments{"--frames", std::to_string(number)});
  }

  bench::Version version(const bench::Profile& profile) const {
    return {profile, counted_, timed_};
  }

 private:
  void build() {
    const Translation translation =
        translate(members_, options_, [&](const Member& member, const std::string& name) {
          const ir::Program& program =
              programs_.emplace_back(make_ir(*member.chunk, member.cart.source, options_));
          return emit::cart_code(
              program, {.name_space = name, .line_directives = true, .numbers_functions = true});
        });
    toolchain::ProfiledProgram built = toolchain::build_profiled(
        {translation.source, translation.title, options_.optimise, /*debug_info=*/true});
    program_.emplace(built.bytes);
    remarks_ = std::move(built.remarks);
  }

  CompileOptions options_;
  std::deque<Member> members_;
  bench::Outline outline_;
  Arguments play_options_;
  Arguments limits_;

  Translation counting_;
  std::vector<ir::Program> programs_;
  std::optional<bench::Executable> program_;
  std::string remarks_;
  bench::Run counted_;
  std::vector<bench::Run> timed_;
};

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

bench::Report measure(std::deque<Subject>& subjects, const BenchOptions& options,
                      const bench::Filter& filter) {
  ProgressBar progress(Subject::kSteps * subjects.size() + 1);
  for (Subject& subject : subjects) {
    const bool is_last = &subject == &subjects.back();
    subject.count_and_build(is_last ? options.recording_arguments : Arguments{}, progress);
  }
  progress.step("timing");
  time_in_turns(subjects);

  bench::Report report;
  report.profile = subjects.back().profile(progress);
  filter.narrow(report.profile);
  if (subjects.size() == 1) return report;
  report.baseline = subjects.front().profile(progress);
  filter.narrow(*report.baseline);
  report.comparison = bench::compare(subjects.front().version(*report.baseline),
                                     subjects.back().version(report.profile));
  return report;
}

bench::Screen screen() {
  constexpr size_t kFewestColumns = 80;
  constexpr size_t kFewestRows = 24;
  constexpr size_t kMostRows = 60;
  winsize size = {};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0) return {};
  return {std::max<size_t>(size.ws_col, kFewestColumns),
          std::clamp<size_t>(size.ws_row, kFewestRows, kMostRows),
          /*has_colour=*/std::getenv("NO_COLOR") == nullptr};
}

void write_reports(const bench::Report& report, const Subject& subject,
                   const BenchOptions& options) {
  if (options.json != "-" && options.html != "-" && options.folded != "-") {
    toolchain::replace_file("-", bench::terminal_report(report, screen()));
  }
  if (!options.json.empty()) toolchain::replace_file(options.json, bench::json_report(report));
  if (!options.folded.empty()) {
    toolchain::replace_file(options.folded, bench::folded_report(report.profile));
  }
  if (!options.html.empty()) {
    const std::string picture = subject.picture(report.profile.frames.worst.number);
    toolchain::replace_file(options.html, bench::html_report(report, picture));
  }
}

ExitCode judge(const bench::Profile& profile, std::optional<double> max_cpu) {
  const bench::Frame& worst = profile.frames.worst;
  if (!max_cpu || worst.cpu_percent() <= *max_cpu) return kSuccess;
  std::fprintf(stderr, "%s: error: frame %s takes %.1f%% of the console's CPU, over --max-cpu %g\n",
               profile.cart.c_str(), std::to_string(worst.number).c_str(), worst.cpu_percent(),
               *max_cpu);
  return kCartFault;
}

}  // namespace

ExitCode benchmark(CompileOptions compile_options, const BenchOptions& options) {
  const bench::Filter filter(options.filter);
  std::deque<Subject> subjects;
  subjects.emplace_back(compile_options, options);
  if (!options.other_cart.empty()) {
    compile_options.cart = options.other_cart;
    subjects.emplace_back(compile_options, options);
  }
  try {
    const bench::Report report = measure(subjects, options, filter);
    write_reports(report, subjects.back(), options);
    return judge(report.profile, options.max_cpu);
  } catch (const bench::PlayerFailed& failure) {
    return failure.exit_code == kCartFault ? kCartFault : kCallFault;
  }
}

}  // namespace cw::cli
