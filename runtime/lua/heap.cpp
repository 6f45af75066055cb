#include "runtime/lua/heap.h"

#include <algorithm>
#include <cstring>
#include <new>
#include <utility>

#include "runtime/lua/block.h"
#include "runtime/lua/collector.h"
#include "runtime/lua/cycles.h"
#include "runtime/lua/error.h"

namespace cw::lua::heap {
namespace {

// Small, so that a cart with little live data allocates within the processor's cache.
constexpr size_t kLeastBetweenCollections = size_t{768} << 10;
constexpr size_t kLeastInFullArena = 16 * kPageSize;

constexpr size_t kBlockRoom = kPageSize - sizeof(Block);
constexpr size_t kLargestSharingCell = kBlockRoom / 2 / kGranule * kGranule;
static_assert(kBlockRoom / kGranule <= UINT8_MAX);

HeapState& heap = state.cart.heap;

struct SizeClass {
  size_t index;
  size_t cell_size;
};

SizeClass size_class_of(size_t bytes) {
  const size_t granules = (bytes + kGranule - 1) / kGranule;
  if (granules <= kQuickClassCount) return {granules - 1, granules * kGranule};
  const uint32_t cells = uint32_t{kBlockRoom / kGranule} / static_cast<uint32_t>(granules);
  return {kQuickClassCount + cells - 2, uint32_t{kBlockRoom / kGranule} / cells * kGranule};
}

Block*& blocks_with_room(CellKind kind, SizeClass size) {
  return heap.blocks_with_room[static_cast<size_t>(kind)][size.index];
}

// The cells from `from` to `to`, which are free, become a run.
[[gnu::always_inline]] inline FreeRun start_run(Block& block, uint32_t from, uint32_t to) {
  const size_t bytes = (to - from) * block.cell_size;
  const FreeRun run = {block.cell(from), block.cell(to)};
  heap.object_bytes += bytes;
  block.searched = static_cast<uint8_t>(to);
  if (comes_zeroed(block.kind)) std::memset(run.next, 0, bytes);
  return run;
}

// Empty if there is no page.
FreeRun take_fresh_block(CellKind kind, uint32_t cell_size) {
  const uint32_t cell_count = uint32_t{kBlockRoom} / cell_size;
  admit(cell_count * cell_size);
  std::byte* const page = pages::take_one(PageUse::kBlock);
  if (page == nullptr) return {};
  auto* block = new (page)
      Block{.kind = kind,
            .cell_count = static_cast<uint8_t>(cell_count),
            .cell_reciprocal = ((uint32_t{1} << Block::kReciprocalBits) - 1) / cell_size + 1,
            .cell_size = cell_size,
            .in_use = CellBits::below(cell_count)};
  return start_run(*block, 0, cell_count);
}

// Empty if there is no page.
FreeRun take_run(CellKind kind, SizeClass size) {
  for (Block*& blocks = blocks_with_room(kind, size); blocks != nullptr; blocks = blocks->next) {
    Block& block = *blocks;
    const uint32_t from = block.in_use.find(false, block.searched, block.cell_count);
    if (from == block.cell_count) continue;
    const uint32_t to = block.in_use.find(true, from, block.cell_count);
    admit((to - from) * block.cell_size);
    if (to == block.cell_count) blocks = block.next;
    block.in_use.set_range(from, to);
    return start_run(block, from, to);
  }
  return take_fresh_block(kind, static_cast<uint32_t>(size.cell_size));
}

void* allocate_large(CellKind kind, size_t bytes) {
  admit(bytes);
  std::byte* const memory = take_pages(sizeof(Block) + bytes, PageUse::kBlock);
  if (memory == nullptr) raise_out_of_pages();
  auto* block = new (memory) Block;
  block->kind = kind;
  block->cell_size = bytes;
  block->cell_count = 1;
  block->in_use.set(0);
  heap.object_bytes += bytes;
  return std::memset(block->cell(0), 0, bytes);
}

void sweep_block(Block& block) {
  const uint32_t survivors = block.marks.count();
  if (survivors == 0) {
    pages::give_back(&block, sizeof(Block) + block.cell_count * block.cell_size);
    return;
  }
  block.in_use = std::exchange(block.marks, {});
  block.searched = 0;
  block.has_weak_table = false;
  heap.object_bytes += survivors * block.cell_size;
  if (survivors < block.cell_count) {
    block.next =
        std::exchange(blocks_with_room(block.kind, size_class_of(block.cell_size)), &block);
  }
}

// In an arena, collecting well before it is full keeps long runs of pages free for large objects.
void schedule_collection() {
  const size_t live = bytes_with_stacks();
  const size_t below_limit = std::max(heap.limit - std::min(live, heap.limit), heap.limit / 8);
  const size_t in_arena = std::max(pages::free_bytes() / 2, kLeastInFullArena);
  const size_t wanted = std::max(2 * live, kLeastBetweenCollections);
  heap.next_collection = live + std::min({wanted, below_limit, in_arena});
}

}  // namespace

void CellBits::set_range(uint32_t from, uint32_t to) {
  while (from < to) {
    const uint32_t count = std::min(to - from, kWordBits - from % kWordBits);
    words_[from / kWordBits] |= ~Word{0} >> (kWordBits - count) << (from % kWordBits);
    from += count;
  }
}

uint32_t CellBits::find(bool wanted, uint32_t from, uint32_t to) const {
  for (; from < to; from += kWordBits - from % kWordBits) {
    const Word whole = words_[from / kWordBits];
    const Word word = (wanted ? whole : ~whole) >> (from % kWordBits);
    if (word != 0) return std::min(to, from + static_cast<uint32_t>(std::countr_zero(word)));
  }
  return to;
}

uint32_t CellBits::count() const {
  uint32_t total = 0;
  for (const Word word : words_) {
    if (word != 0) total += std::popcount(word);
  }
  return total;
}

void* allocate_slowly(CellKind kind, size_t bytes) {
  if (collects_always() && &Fiber::running() != &Fiber::host()) collect_for_room();
  if (bytes > kLargestSharingCell) return allocate_large(kind, bytes);
  const SizeClass size = size_class_of(bytes);
  FreeRun& run = heap.free_runs[static_cast<size_t>(kind)][size.index];
  if (run.next == run.end) run = take_run(kind, size);
  if (run.next == run.end) {
    collect_for_room();
    run = take_run(kind, size);
    if (run.next == run.end) raise_out_of_pages();
  }
  std::byte* cell = run.next;
  run.next += size.cell_size;
  return cell;
}

bool grow_in_place(void* cell, size_t bytes) {
  Block& block = *Block::of(cell);
  if (block.cell_size <= kLargestSharingCell || bytes <= block.cell_size) return false;
  const size_t added = bytes - block.cell_size;
  admit(added);
  if (!pages::extend_block(&block, sizeof(Block) + block.cell_size, sizeof(Block) + bytes))
    return false;
  std::memset(block.cell(1), 0, added);
  block.cell_size = bytes;
  heap.object_bytes += added;
  return true;
}

std::byte* take_pages(size_t bytes, PageUse use) {
  if (std::byte* const memory = pages::take(bytes, use)) return memory;
  collect_for_room();
  return pages::take(bytes, use);
}

void zero_free_runs() {
  if (comes_zeroed(CellKind::kTable)) return;
  for (const FreeRun& run : heap.free_runs[static_cast<size_t>(CellKind::kTable)]) {
    std::fill(run.next, run.end, std::byte{});
  }
}

void* find_cell(uintptr_t address) {
  auto* block = reinterpret_cast<Block*>(pages::block_around(address));
  auto* pointer = reinterpret_cast<std::byte*>(address);
  if (block == nullptr || pointer < block->cell(0) || pointer >= block->cell(block->cell_count)) {
    return nullptr;
  }
  const uint32_t index = block->index_of(pointer);
  return block->in_use.test(index) ? block->cell(index) : nullptr;
}

void sweep() {
  std::memset(heap.free_runs, 0, sizeof heap.free_runs);
  std::memset(static_cast<void*>(heap.blocks_with_room), 0, sizeof heap.blocks_with_room);
  const size_t bytes_before = std::exchange(heap.object_bytes, 0);
  for_each_block([](Block& block) { sweep_block(block); });
  pages::rewind_search();
  ++state.history.collections;
  state.history.freed_bytes += bytes_before - heap.object_bytes;
  schedule_collection();
}

void set_limit(size_t limit) {
  heap.limit = limit;
  schedule_collection();
}

// The real limit applies to live data, and is tested after a collection. The test here only stops a
// cart that allocates without bound between two polls.
void admit(size_t bytes) {
  const uint64_t wanted = uint64_t{bytes_with_stacks()} + bytes;
  if (wanted <= heap.next_collection) return;
  if (bytes > heap.limit || wanted > 2 * uint64_t{heap.limit} + kLeastBetweenCollections) {
    raise_out_of_memory();
  }
  request_safepoint();
}

size_t bytes_in_use() { return heap.object_bytes; }
size_t bytes_with_stacks() { return heap.object_bytes + heap.stack_bytes; }
bool collection_wanted() { return bytes_with_stacks() > heap.next_collection; }
bool over_limit() { return bytes_with_stacks() > heap.limit; }

}  // namespace cw::lua::heap
