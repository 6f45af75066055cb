// `bench --snippet`: builds one program for all the snippets, and plays it.
#pragma once

#include <vector>

#include "compiler/bench/snippet_costs.h"
#include "compiler/cli/bench.h"

namespace cw::cli {

// The cart may be "". Throws bench::PlayerFailed, as well as what the commands throw.
std::vector<bench::SnippetCost> measure_snippets(const CompileOptions& compile_options,
                                                 const BenchOptions& options);

}  // namespace cw::cli
