#include "compiler/cli/bench_snippets.h"

#include "compiler/bench/snippet_barriers.h"
#include "compiler/cart/text.h"
#include "compiler/cli/bench_subject.h"
#include "compiler/cli/progress.h"
#include "compiler/emit/cart_code.h"
#include "compiler/ir/lower.h"
#include "compiler/opt/optimise.h"
#include "compiler/syntax/parser.h"
#include "compiler/toolchain/profiling.h"

namespace cw::cli {
namespace {

constexpr int kTimedRounds = 16;
// Of console time. They stop a cart that never gets to the snippets, or a snippet that never ends.
constexpr int64_t kTicksForStartUp = 2 * 60 * 60;
constexpr int64_t kTicksForBatches = 4 * 60;

bench::SnippetJob read_job(const BenchOptions& options) {
  bench::SnippetJob job = {
      bench::read_snippet(options.setup, "--setup"), {}, options.cycles_only ? 1 : kTimedRounds};
  for (const std::string& code : options.snippets) {
    job.snippets.push_back(
        bench::read_snippet(code, "snippet " + std::to_string(job.snippets.size() + 1)));
  }
  return job;
}

std::deque<Member> carts_with_snippets(const CompileOptions& options,
                                       const bench::SnippetJob& job) {
  std::deque<Member> members;
  if (options.cart.empty()) {
    members.push_back({"snippets", cart::decode_lua("", "snippets"), std::nullopt});
  } else {
    members = gather_carts(options.cart, options.companions, options.search).members;
  }
  Member& first = members.front();
  first.cart.source = bench::snippet_source(first.cart.source, job);
  first.chunk = syntax::parse(first.cart.source);
  return members;
}

std::string build_snippets(const CompileOptions& options, const bench::SnippetJob& job) {
  const auto write_code = [&](const Member& member, const std::string& name) {
    ir::Program program = ir::lower(*member.chunk, member.cart.source);
    bench::add_barriers(program, job);
    if (options.optimise) opt::optimise(program, {.verify = options.verify});
    return emit::cart_code(program, {.name_space = name});
  };
  const Translation translation = translate(carts_with_snippets(options, job), options, write_code);
  return toolchain::build_profiled({translation.source, translation.title, options.optimise}).bytes;
}

}  // namespace

std::vector<bench::SnippetCost> measure_snippets(const CompileOptions& compile_options,
                                                 const BenchOptions& options) {
  const bench::SnippetJob job = read_job(options);
  Progress progress(3);
  progress.step("compiling");
  CompileOptions how = compile_options;
  how.optimise = how.optimise && !options.cycles_only;
  const bench::Executable program(build_snippets(how, job));

  progress.step("counting cycles");
  const int64_t ticks = kTicksForStartUp + kTicksForBatches * job.rounds * std::ssize(job.snippets);
  toolchain::Arguments arguments = options.play_arguments;
  arguments.insert(arguments.end(), {"--ticks", std::to_string(options.ticks.value_or(ticks))});
  std::vector<bench::Run> runs = {program.play(arguments, {}, bench::Heard::kErrors)};
  std::vector<bench::SnippetCost> costs = bench::count_snippets(job, runs.front());
  if (options.cycles_only) return costs;

  progress.step("timing");
  const int64_t run_ns = runs.front().native_ns();
  while (runs.size() < kFewestTimedRuns ||
         (runs.size() < kMostRuns && std::ssize(runs) * run_ns < kEnoughNs)) {
    runs.push_back(program.play(arguments, {}, bench::Heard::kNothing));
  }
  bench::time_snippets(job, runs, costs);
  return costs;
}

}  // namespace cw::cli
