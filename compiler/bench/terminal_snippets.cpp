#include <algorithm>

#include "compiler/bench/reports.h"
#include "compiler/bench/wording.h"

namespace cw::bench {
namespace {

// A pass may take far less than a nanosecond.
std::string fine_duration(double nanoseconds) {
  return nanoseconds < 100 ? decimal(nanoseconds, 2) + " ns" : duration(nanoseconds);
}

std::string cycles_a_pass(double cycles) {
  const bool is_whole = decimal(cycles, 2).ends_with(".00");
  return is_whole || cycles >= 1000 ? grouped(cycles) : decimal(cycles, 2);
}

}  // namespace

std::string terminal_report(const std::vector<SnippetCost>& snippets, const Screen& screen) {
  const bool is_timed = snippets.front().native_ns.has_value();
  const std::string times = is_timed ? cell("native") + cell("+-") : "";
  Rows rows = {
      {cell("cycles") + cell("builtin") + times + cell("tokens", 8) + "  Snippets", style::kBold}};
  for (const SnippetCost& snippet : snippets) {
    std::string row =
        cell(cycles_a_pass(snippet.cycles)) + cell(cycles_a_pass(snippet.system_cycles));
    if (is_timed) {
      row += cell(fine_duration(snippet.native_ns->mean)) +
             cell(fine_duration(snippet.native_ns->margin));
    }
    std::string code = snippet.code;
    std::ranges::replace(code, '\n', ' ');
    rows.push_back({row + cell(std::to_string(snippet.tokens), 8) + "  " + code});
  }
  append(rows,
         {{""}, {"Costs are for one pass. Cycles are a model of the console's CPU.", style::kDim}});
  if (is_timed) rows.push_back({"Native time is within +- of the figure (95%).", style::kDim});
  return text_of(rows, screen);
}

}  // namespace cw::bench
