#include "compiler/cli/bench_command.h"

#include <algorithm>

#include "compiler/cli/shared_options.h"

namespace cw::cli {
namespace {

constexpr const char* kRecordingOptions[] = {"--record", "--screenshot", "--gif", "--wav",
                                             "--hashes"};
constexpr double kMostCpuPercent = 1e9;

bool records_the_run(const std::string& option) {
  return std::ranges::count(kRecordingOptions, option) != 0;
}

bool shapes_the_run(const std::string& option) {
  return !records_the_run(option) && option != "--frames" && option != "--ticks";
}

}  // namespace

void BenchCommand::declare(CLI::App& command) {
  command_ = &command;
  command.add_option("OTHER_CART", options_.other_cart, "A later version, to compare with CART");
  command.add_option("--json", options_.json, "Write the whole profile")->type_name("FILE");
  command.add_option("--html", options_.html, "Write a page with charts and the source")
      ->type_name("FILE");
  command.add_option("--folded", options_.folded, "Write stacks for speedscope or flamegraph.pl")
      ->type_name("FILE");
  command.add_option("--filter", options_.filter, "Report only matching functions or file:lines")
      ->type_name("REGEX");
  command
      .add_option("--max-cpu", options_.max_cpu,
                  "Exit with 1 if a frame takes more of the console's CPU")
      ->type_name("PERCENT")
      ->check(CLI::Range(0.0, kMostCpuPercent).description(""));
  declare_player_options(command, player_);
}

ExitCode BenchCommand::execute() {
  compile_.outputs.insert(compile_.outputs.end(), {options_.json, options_.html, options_.folded});
  options_.frames = player_.frames;
  options_.ticks = player_.ticks;
  options_.play_arguments = player_arguments(*command_, shapes_the_run);
  options_.recording_arguments = player_arguments(*command_, records_the_run);
  ExitCode verdict = kSuccess;
  const ExitCode fault = reporting_errors([&] { verdict = benchmark(compile_, options_); });
  return std::max(verdict, fault);
}

}  // namespace cw::cli
