// The commands, apart from how their arguments are spelled. Each throws cart::CartError or
// cart::CallError if it fails.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "compiler/cli/pipeline.h"
#include "compiler/toolchain/target.h"
#include "runtime/host/common/fault.h"

namespace cw::cli {

using host::ExitCode;
using enum host::ExitCode;

// Runs `work`, and turns whatever it throws into a message on standard error.
ExitCode reporting_errors(const std::function<void()>& work);

// An empty `output` is named after the cart.
void build(const CompileOptions& options, const toolchain::Target& target, std::string output);

// Replaces this process with the cart's program or, for firmware, with its player.
[[noreturn]] void run(const CompileOptions& options, const toolchain::Target& target,
                      std::vector<std::string> player_arguments);

// `depfile`, unless empty, gets a Make rule that lists the files that were read.
void emit_source(const CompileOptions& options, const std::string& output,
                 const std::string& depfile);

// Prints the "ast" or the "ir" of the first cart, or the "changes" that each pass makes to it.
void dump(const CompileOptions& options, const std::string& stage);
void dump_after(const CompileOptions& options, const std::string& pass);
void dump_passes();

}  // namespace cw::cli
