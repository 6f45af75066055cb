// The commands, apart from how their arguments are spelled. Each throws cart::CartError or
// cart::CallError if it fails.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "compiler/cli/pipeline.h"
#include "compiler/toolchain/target.h"

namespace cw::cli {

enum ExitCode { kSuccess = 0, kCartFault = 1, kCallFault = 2 };

// Runs `work`, and turns whatever it throws into a message on standard error.
ExitCode reporting_errors(const std::function<void()>& work);

// An empty `output` is named after the cart.
void build(const CompileOptions& options, const toolchain::Target& target, std::string output);

// Replaces this process with the cart's program.
[[noreturn]] void run(const CompileOptions& options, std::vector<std::string> player_arguments);

// `depfile`, unless empty, gets a Make rule that lists the files that were read.
void emit_source(const CompileOptions& options, const std::string& output,
                 const std::string& depfile);

// Goes on after a faulty cart, and returns the gravest outcome.
ExitCode check(const std::vector<std::string>& carts, bool strict);

// Prints the "ast" or the "ir" of the first cart.
void dump(const CompileOptions& options, const std::string& stage);

}  // namespace cw::cli
