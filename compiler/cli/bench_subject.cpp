#include "compiler/cli/bench_subject.h"

#include <algorithm>

#include "compiler/cart/error.h"
#include "compiler/cli/footprint.h"
#include "compiler/emit/cart_code.h"
#include "compiler/ir/lower.h"
#include "compiler/opt/optimise.h"
#include "compiler/toolchain/profiling.h"
#include "compiler/toolchain/recipe.h"

namespace cw::cli {
namespace {

using bench::Heard;
using toolchain::Arguments;
using toolchain::operator+;  // NOLINT(misc-unused-using-decls)

constexpr int64_t kDefaultFrames = 600;
constexpr int64_t kShortestSampleIntervalNs = 80'000;
// Each run is sampled at a rate of its own, or all would be caught at the same few moments.
constexpr int64_t kSampleIntervalStepNs = 2'003;
constexpr int64_t kMostSamplesInARun = 20'000;

std::optional<int64_t> frames_to_play(const BenchOptions& bench) {
  if (bench.frames || bench.ticks) return bench.frames;
  return std::max(kDefaultFrames, bench.range ? bench.range->last : 0);
}

Arguments play_options(const BenchOptions& bench, std::optional<int64_t> frames) {
  Arguments options = bench.play_arguments;
  if (bench.ticks) options = options + Arguments{"--ticks", std::to_string(*bench.ticks)};
  if (frames) options = options + Arguments{"--frames", std::to_string(*frames)};
  return options;
}

}  // namespace

Subject::Subject(const CompileOptions& options, const BenchOptions& bench)
    : options_(options),
      bench_(bench),
      members_(gather_carts(options.cart, options.companions, options.search).members),
      evidence_{bench::Outline(members_.front().cart.source.files().front()),
                bench.range.value_or(bench::Range{})} {
  const auto write_code = [this](const Member& member, const std::string& name) {
    return emit::cart_code(evidence_.outline.add(*member.chunk, member.cart.source),
                           {.name_space = name});
  };
  counting_source_ = translate(members_, options, write_code);
}

void Subject::start_counting(bool is_reported) {
  counting_program_.emplace(toolchain::build_profiled({counting_source_.source,
                                                       counting_source_.title, /*optimise=*/false})
                                .bytes);
  Arguments options = play_options(bench_, frames_to_play(bench_));
  if (is_reported) options = options + bench_.recording_arguments;
  const bench::Request request = {.range = evidence_.range,
                                  .wants_screenshots = is_reported && !bench_.html.empty()};
  counting_run_ = std::async(std::launch::async, &bench::Executable::play, &*counting_program_,
                             options, request, Heard::kEverything);
}

ir::Program Subject::optimised_ir(const Member& member) {
  ir::Program program = ir::lower(*member.chunk, member.cart.source);
  if (!options_.optimise) return program;
  if (const auto gave_up = opt::optimise(program, {.verify = options_.verify})) {
    evidence_.warnings.push_back("Type inference gave up on " + member.name + " (" + *gave_up +
                                 "), so it runs slower.");
  }
  return program;
}

void Subject::build_optimised() {
  const auto write_code = [this](const Member& member, const std::string& name) {
    return emit::cart_code(
        evidence_.optimised.emplace_back(optimised_ir(member)),
        {.name_space = name, .line_directives = true, .numbers_functions = true});
  };
  const Translation translation = translate(members_, options_, write_code);
  const toolchain::Job job = {translation.source, translation.title, options_.optimise,
                              /*debug_info=*/true, options_.ram_kib};
  if (bench_.is_for_firmware()) {
    const std::string firmware = toolchain::build_cortex_m(job);
    check_footprint(firmware, options_.ram_kib);
    evidence_.device = {.firmware_path = optimised_program_.emplace(firmware).path(),
                        .footprint = toolchain::measure_firmware(firmware),
                        .ram_kib = options_.ram_kib,
                        .run = {}};
  } else {
    toolchain::ProfiledProgram built = toolchain::build_profiled(job);
    evidence_.native.program_path = optimised_program_.emplace(built.bytes).path();
    evidence_.native.remarks = std::move(built.remarks);
  }
}

void Subject::finish_counting() {
  evidence_.counted = counting_run_.get();
  frames_ = bench::measure_frames(evidence_.counted, {}, evidence_.range);
  if (bench_.range && frames_.all.empty()) {
    throw cart::CallError("--range holds no frame of " + options_.cart + ", whose run ended at " +
                          std::to_string(evidence_.counted.pictures.size()));
  }
}

Arguments Subject::replay_options() const {
  const std::optional<int64_t> frames = frames_to_play(bench_);
  if (!bench_.range) return play_options(bench_, frames);
  return play_options(bench_, std::min(frames_.whole().last, frames.value_or(INT64_MAX)));
}

int64_t Subject::time() {
  const bench::Run run = optimised_program_->play(replay_options(), {}, Heard::kNothing);
  return evidence_.native.timed.emplace_back(run).native_ns();
}

void Subject::sample() {
  const bench::Run& timed = evidence_.native.timed.front();
  bench::Request request = {.range = frames_.whole()};
  request.sample_interval_ns =
      std::max(kShortestSampleIntervalNs, timed.native_ns(request.range) / kMostSamplesInARun);
  std::vector<profiler::SampleRecord>& samples = evidence_.native.samples;
  for (int64_t runs = 0; runs < int64_t{kMostRuns} && runs * timed.native_ns() < kEnoughNs;
       ++runs) {
    const bench::Run run = optimised_program_->play(replay_options(), request, Heard::kNothing);
    samples.insert(samples.end(), run.samples.begin(), run.samples.end());
    request.sample_interval_ns += kSampleIntervalStepNs;
  }
}

void Subject::play_firmware() {
  bench::DeviceEvidence& device = *evidence_.device;
  device.run = optimised_program_->play_firmware(toolchain::firmware_player(device.firmware_path),
                                                 replay_options(), frames_.steady());
}

}  // namespace cw::cli
