// Reads each snippet's cost from the frames of the program that snippet_source.h describes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "compiler/bench/runs.h"
#include "compiler/bench/snippet_source.h"
#include "compiler/bench/statistics.h"

namespace cw::bench {

// For one pass, without the loop's own cost.
struct SnippetCost {
  std::string code;
  size_t tokens = 0;
  int64_t passes = 0;  // After each set-up.
  double cycles = 0;
  double system_cycles = 0;  // A part of `cycles`.
  std::optional<Estimate> native_ns = {};
};

// Throws cart::CartError if the run did not get through its batches.
std::vector<SnippetCost> count_snippets(const SnippetJob& job, const Run& run);

// It needs at least five runs, of at least two rounds.
void time_snippets(const SnippetJob& job, const std::vector<Run>& runs,
                   std::vector<SnippetCost>& costs);

}  // namespace cw::bench
