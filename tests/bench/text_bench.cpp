// The cost of printing a line, plain and in each of the costlier styles.
#include <benchmark/benchmark.h>
#include <string>

#include "runtime/machine/registers.h"
#include "runtime/machine/text/print.h"

namespace cw::machine::text {
namespace {

void print_line(benchmark::State& state, const char* control_codes) {
  const std::string line = "score 01250  lives 3  level 12";
  const std::string text = control_codes + line;
  reset_registers();
  int32_t count = 0;
  for ([[maybe_unused]] auto iteration : state) {
    ++count;
    benchmark::DoNotOptimize(print_at(text, count % 8, count % 120));
  }
  state.SetItemsProcessed(state.iterations() * std::ssize(line));
}

BENCHMARK_CAPTURE(print_line, plain, "");
BENCHMARK_CAPTURE(print_line, background, "\0021");
BENCHMARK_CAPTURE(print_line, outlined, "\006o1ff");
BENCHMARK_CAPTURE(print_line, tall, "\006t");

}  // namespace
}  // namespace cw::machine::text
