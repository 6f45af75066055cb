// The `bench` command, apart from how its arguments are spelled.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler/cli/commands.h"
#include "runtime/host/profiler/records.h"

namespace cw::cli {

// An empty string is an option that was not given.
struct BenchOptions {
  std::string other_cart;
  std::string json;
  std::string html;
  std::string folded;
  std::string filter;
  std::optional<profiler::Range> range;
  std::optional<double> max_cpu;
  bool cycles_only = false;
  std::string target{toolchain::kDesktop.name};
  std::vector<std::string> snippets;
  std::string setup;
  std::optional<int64_t> frames;
  std::optional<int64_t> ticks;
  // The other player options: those that shape the run, and those that record it.
  std::vector<std::string> play_arguments;
  std::vector<std::string> recording_arguments;

  bool is_for_firmware() const { return target == toolchain::kCortexM.name; }
};

// Profiles the cart, compares it with another, or times snippets.
ExitCode benchmark(const CompileOptions& compile_options, const BenchOptions& options);

}  // namespace cw::cli
