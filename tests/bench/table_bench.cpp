// The cost of a table's commonest operations, a key at a time.
#include <benchmark/benchmark.h>

#include <string>
#include <vector>

#include "runtime/lua/string.h"
#include "runtime/lua/table.h"
#include "tests/unit/lua/idle_chunk.h"

namespace cw::lua {
namespace {

constexpr int32_t kKeyCount = 256;

using KeyAt = Value (*)(int32_t);

Value index_key(int32_t i) { return Fixed(i + 1); }
Value sparse_key(int32_t i) { return Fixed(i * 97); }
Value name_key(int32_t i) { return string_of(IdleChunk::letter(i % IdleChunk::kLetters.size())); }
Value string_key(int32_t i) { return String::from("key " + std::to_string(i)); }
Value table_key(int32_t /*i*/) { return Table::make(); }

Global& kept_keys = kept_values[0];

// They outlive a collection.
std::vector<Value> make_keys(KeyAt key_at) {
  std::vector<Value> keys(kKeyCount);
  for (int32_t i = 0; i < kKeyCount; ++i) {
    keys[i] = key_at(i);
  }
  kept_keys.set(Table::make_list(Shape::empty(), {keys.data(), kKeyCount}));
  return keys;
}

Table* table_with(const std::vector<Value>& keys) {
  Table* table = Table::make();
  for (const Value key : keys) {
    table->set(key, true);
  }
  return table;
}

// With its share of the collections.
void build(benchmark::State& state, KeyAt key_at) {
  constexpr size_t kMostGarbage = size_t{1} << 20;
  const IdleChunk chunk;
  const std::vector<Value> keys = make_keys(key_at);
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(table_with(keys));
    if (heap::bytes_in_use() > kMostGarbage) heap::collect();
  }
  state.SetItemsProcessed(state.iterations() * kKeyCount);
}

void look_up(benchmark::State& state, KeyAt key_at) {
  const IdleChunk chunk;
  const std::vector<Value> keys = make_keys(key_at);
  const Table* table = table_with(keys);
  for ([[maybe_unused]] auto iteration : state) {
    for (const Value key : keys) {
      benchmark::DoNotOptimize(table->get(key).bits());
    }
  }
  state.SetItemsProcessed(state.iterations() * kKeyCount);
}

void traverse(benchmark::State& state, KeyAt key_at) {
  const IdleChunk chunk;
  const Table* table = table_with(make_keys(key_at));
  int64_t visited = 0;
  for ([[maybe_unused]] auto iteration : state) {
    uint32_t hint = 0;
    for (Table::Entry entry; table->next(entry, hint) && !entry.key.is_nil();) {
      ++visited;
    }
  }
  state.SetItemsProcessed(visited);
}

void rotate_queue(benchmark::State& state) {
  const IdleChunk chunk;
  Table* queue = table_with(make_keys(index_key));
  for ([[maybe_unused]] auto iteration : state) {
    queue->append(queue->remove(1));
  }
  state.SetItemsProcessed(state.iterations());
}

BENCHMARK_CAPTURE(build, indices, index_key);
BENCHMARK_CAPTURE(build, sparse, sparse_key);
BENCHMARK_CAPTURE(build, strings, string_key);
BENCHMARK_CAPTURE(look_up, indices, index_key);
BENCHMARK_CAPTURE(look_up, sparse, sparse_key);
BENCHMARK_CAPTURE(look_up, names, name_key);
BENCHMARK_CAPTURE(look_up, strings, string_key);
BENCHMARK_CAPTURE(look_up, tables, table_key);
BENCHMARK_CAPTURE(traverse, indices, index_key);
BENCHMARK_CAPTURE(traverse, names, name_key);
BENCHMARK_CAPTURE(traverse, strings, string_key);
BENCHMARK(rotate_queue);

}  // namespace
}  // namespace cw::lua
