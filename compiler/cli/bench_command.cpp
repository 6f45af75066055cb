#include "compiler/cli/bench_command.h"

#include <re2/re2.h>

#include <algorithm>

#include "compiler/cli/shared_options.h"

namespace cw::cli {
namespace {

constexpr const char* kRecordingOptions[] = {"--record", "--screenshot", "--gif", "--wav",
                                             "--hashes"};
constexpr const char* kOptionsForFrames[] = {"OTHER_CART", "--html",    "--folded",
                                             "--filter",   "--max-cpu", "--range",
                                             "--frames",   "--dump",    "--dump-after"};
constexpr double kMostCpuPercent = 1e9;

bool records_the_run(const std::string& option) {
  return std::ranges::count(kRecordingOptions, option) != 0;
}

bool shapes_the_run(const std::string& option) {
  return !records_the_run(option) && option != "--frames" && option != "--ticks";
}

bool needs_frames(const std::string& option) {
  return records_the_run(option) || std::ranges::count(kOptionsForFrames, option) != 0;
}

profiler::Range parse_range(const std::string& text) {
  profiler::Range range;
  const bool is_one = RE2::FullMatch(text, R"((\d{1,12}))", &range.first);
  if (is_one) range.last = range.first;
  const bool is_read =
      is_one || RE2::FullMatch(text, R"((\d{1,12})-(\d{1,12}))", &range.first, &range.last);
  if (!is_read || range.first < 1 || range.last < range.first) {
    throw CLI::ValidationError("--range",
                               "expected a frame from 1, or the first and the last, as "
                               "in 333 or 300-400");
  }
  return range;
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
  command
      .add_option_function<std::string>(
          "--range", [this](const std::string& text) { options_.range = parse_range(text); },
          "Report only these frames")
      ->type_name("A[-B]");
  command.add_option("--target", options_.target, "cortex-m counts instructions under QEMU")
      ->check(CLI::IsMember({"desktop", "cortex-m"}))
      ->capture_default_str();
  declare_ram(command, options_.target, compile_.ram_kib);
  command.add_flag("--cycles-only", options_.cycles_only,
                   "Make no optimised build, and time nothing");
  declare_player_options(command, player_);
  declare_snippets(command);
}

void BenchCommand::declare_snippets(CLI::App& command) {
  command.option_defaults()->group("Snippets");
  CLI::Option* snippet =
      command
          .add_option("--snippet", options_.snippets, "Time pieces of code; CART may be left out")
          ->type_name("CODE")
          ->take_all();
  command.add_option("--setup", options_.setup, "What to run before them")
      ->type_name("CODE")
      ->needs(snippet);

  // This runs once all the arguments have been read.
  CLI::Option* cart = command.get_option("CART")->required(false);
  command.parse_complete_callback([this, &command, cart, snippet] {
    if (cart->empty() && snippet->empty()) throw CLI::RequiredError("CART");
    for (const CLI::Option* option : command.get_options()) {
      if (!snippet->empty() && !option->empty() && needs_frames(option->get_name())) {
        throw CLI::ExcludesError("--snippet", option->get_name());
      }
    }
    if (!options_.is_for_firmware()) return;
    if (options_.cycles_only) throw CLI::ExcludesError("--cycles-only", "--target cortex-m");
    if (!snippet->empty()) throw CLI::ExcludesError("--snippet", "--target cortex-m");
  });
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
