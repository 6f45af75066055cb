// How the arguments of `bench` are spelled.
#pragma once

#include "compiler/cli/bench.h"

namespace cw::cli {

class BenchCommand {
 public:
  // Parsing fills in both, as it does for the other commands.
  BenchCommand(CompileOptions& compile, host::PlayerOptions& player)
      : compile_(compile), player_(player) {}

  // `command` already has CART and the compile options.
  void declare(CLI::App& command);

  ExitCode execute();

 private:
  void declare_snippets(CLI::App& command);

  CompileOptions& compile_;
  host::PlayerOptions& player_;
  const CLI::App* command_ = nullptr;
  BenchOptions options_;
};

}  // namespace cw::cli
