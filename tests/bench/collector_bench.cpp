// The time of a full collection, by the shape and the amount of what is still alive.
#include <benchmark/benchmark.h>

#include <string>

#include "runtime/lua/string.h"
#include "runtime/lua/table.h"
#include "tests/unit/lua/idle_chunk.h"

namespace cw::lua {
namespace {

constexpr int32_t kRowLength = 100;

Value distinct_string(int32_t i) { return String::from("item " + std::to_string(i)); }

Value small_table(int32_t i) {
  Table* const table = Table::make();
  table->set(IdleChunk::letter(0), Fixed(i));
  return table;
}

Value closure_with_table(int32_t i) { return new_closure(nullptr, 0, small_table(i)); }

void time_collections(benchmark::State& state) {
  for ([[maybe_unused]] auto iteration : state) {
    heap::collect();
  }
  state.counters["live_bytes"] = static_cast<double>(heap::bytes_in_use());
}

void linked_list(benchmark::State& state) {
  const IdleChunk chunk;
  Global& head = kept_values[0];
  for (int32_t i = 0; i < state.range(); ++i) {
    Table* const node = Table::make();
    node->set(IdleChunk::letter(0), head.get());
    node->set(IdleChunk::letter(1), distinct_string(i));
    head.set(node);
  }
  time_collections(state);
}

void rows(benchmark::State& state, Value (*make_item)(int32_t)) {
  const IdleChunk chunk;
  Table* const grid = Table::make();
  kept_values[0].set(grid);
  for (int32_t first = 0; first < state.range(); first += kRowLength) {
    Table* const row = Table::make();
    grid->append(row);
    for (int32_t i = first; i < first + kRowLength; ++i) {
      row->append(make_item(i));
    }
  }
  time_collections(state);
}

void item_counts(benchmark::internal::Benchmark* each) {
  each->Arg(3'000)->Arg(30'000)->Arg(300'000)->Unit(benchmark::kMillisecond);
}

BENCHMARK(linked_list)->Apply(item_counts);
BENCHMARK_CAPTURE(rows, tables, small_table)->Apply(item_counts);
BENCHMARK_CAPTURE(rows, strings, distinct_string)->Apply(item_counts);
BENCHMARK_CAPTURE(rows, closures, closure_with_table)->Apply(item_counts);

}  // namespace
}  // namespace cw::lua
